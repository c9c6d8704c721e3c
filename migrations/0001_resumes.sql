-- The model that made every vector below. At most one row.
CREATE TABLE index_model (
    only_row  INTEGER PRIMARY KEY CHECK (only_row = 1),
    name      TEXT NOT NULL,
    dimension INTEGER NOT NULL
);

-- The highest sequence is the resume ingested last.
CREATE TABLE resumes (
    sequence    INTEGER PRIMARY KEY AUTOINCREMENT,
    id          TEXT NOT NULL UNIQUE,
    source      TEXT NOT NULL,
    ingested_at TEXT NOT NULL,
    document    TEXT NOT NULL -- the parsed resume, as JSON
);

CREATE TABLE chunks (
    resume   INTEGER NOT NULL REFERENCES resumes (sequence) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    id       TEXT NOT NULL,
    chunk    TEXT NOT NULL, -- its text, section and role, as JSON
    vector   BLOB NOT NULL, -- little-endian f32
    PRIMARY KEY (resume, position)
);
