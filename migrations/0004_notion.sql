-- Each row that this machine asked Notion to make, noted before the request is sent.
CREATE TABLE notion_creates (
    sequence    INTEGER PRIMARY KEY AUTOINCREMENT,
    data_source TEXT NOT NULL,
    -- JSON: the row's values, its day, and the pages that had its company and role before.
    attempt     TEXT NOT NULL,
    -- Seconds since 1970.
    sent_at     INTEGER NOT NULL,
    -- NULL while it is unknown whether Notion saved the row.
    page_id     TEXT
);

-- The notes that jobfit wrote last, to tell them from what a person has typed among them.
CREATE TABLE notion_notes (
    page_id TEXT NOT NULL,
    key     TEXT NOT NULL,
    notes   TEXT NOT NULL,
    PRIMARY KEY (page_id, key)
);

-- Rows that `track migrate` has found to be one application.
CREATE TABLE migrated_rows (
    sqlite_id TEXT NOT NULL,
    notion_id TEXT NOT NULL,
    -- JSON: the values as they were last copied, which tells which side has changed since.
    copied    TEXT NOT NULL,
    PRIMARY KEY (sqlite_id, notion_id)
);
