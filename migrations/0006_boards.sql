-- The boards that `jobfit scan` looks at when none is named.
CREATE TABLE boards (
    url        TEXT PRIMARY KEY COLLATE NOCASE,
    titles     TEXT NOT NULL, -- JSON: the title filter
    scanned_on TEXT NOT NULL
);

-- What the last scan of each board found.
CREATE TABLE openings (
    board      TEXT NOT NULL COLLATE NOCASE REFERENCES boards ON DELETE CASCADE,
    id         TEXT NOT NULL,
    url        TEXT NOT NULL,
    title      TEXT,
    first_seen TEXT NOT NULL,
    -- Its part in that scan's report: new, known, hidden or closed.
    standing   TEXT NOT NULL,
    -- Whether any report has held it.
    was_shown  INTEGER NOT NULL,
    PRIMARY KEY (board, id)
);

-- Work that need not be done again. It is written as it is done, so an interrupted scan loses none of it.
CREATE TABLE opening_readings (
    board   TEXT NOT NULL COLLATE NOCASE,
    id      TEXT NOT NULL,
    reading TEXT NOT NULL, -- JSON
    PRIMARY KEY (board, id)
);
