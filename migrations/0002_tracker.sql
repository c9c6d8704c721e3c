-- Each field of the tracking schema adds a TEXT column when it is first written.
-- Names that start with an underscore are jobfit's own.
CREATE TABLE applications (
    _id INTEGER PRIMARY KEY AUTOINCREMENT
);

-- Where each field was last kept, so that its values follow it to a new column.
CREATE TABLE application_columns (
    key  TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

-- The history of applications in any tracker, so there is no foreign key.
CREATE TABLE events (
    sequence    INTEGER PRIMARY KEY AUTOINCREMENT,
    tracker     TEXT NOT NULL,
    job_id      TEXT NOT NULL,
    kind        TEXT NOT NULL,
    value       TEXT,
    happened_on TEXT NOT NULL,
    recorded_at TEXT NOT NULL
);

CREATE INDEX events_by_job ON events (tracker, job_id);
