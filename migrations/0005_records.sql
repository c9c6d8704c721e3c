-- Who a contact was with.
ALTER TABLE events ADD COLUMN person TEXT;

-- What is kept of an application beside its row, in any tracker. Only what a list needs, so that lists stay quick.
CREATE TABLE records (
    tracker   TEXT NOT NULL,
    job_id    TEXT NOT NULL,
    archived  INTEGER NOT NULL DEFAULT 0,
    -- Of the latest verdict.
    bucket    TEXT,
    score     REAL,
    resume_id TEXT,
    judged_on TEXT,
    -- JSON: imported columns that the schema has no field for.
    extra     TEXT,
    -- A sample of the posting's phrases, for finding near-identical ones. NULL without a posting.
    sketch    BLOB,
    PRIMARY KEY (tracker, job_id)
);

CREATE TABLE saved_verdicts (
    tracker TEXT NOT NULL,
    job_id  TEXT NOT NULL,
    verdict TEXT NOT NULL, -- JSON
    PRIMARY KEY (tracker, job_id)
);

CREATE TABLE saved_postings (
    id      INTEGER PRIMARY KEY,
    tracker TEXT NOT NULL,
    job_id  TEXT NOT NULL,
    text    TEXT NOT NULL,
    -- JSON: what was read, since a page or a board says more than its text does. NULL if it was never read.
    reading TEXT,
    UNIQUE (tracker, job_id)
);

CREATE VIRTUAL TABLE posting_words USING fts5 (
    text, content = saved_postings, content_rowid = id, tokenize = "unicode61 tokenchars '+#'"
);

CREATE TRIGGER posting_saved AFTER INSERT ON saved_postings BEGIN
    INSERT INTO posting_words (rowid, text) VALUES (new.id, new.text);
END;

CREATE TRIGGER posting_dropped AFTER DELETE ON saved_postings BEGIN
    INSERT INTO posting_words (posting_words, rowid, text) VALUES ('delete', old.id, old.text);
END;

-- What a posting said before it was saved again with other words.
CREATE TABLE earlier_postings (
    id      INTEGER PRIMARY KEY,
    tracker TEXT NOT NULL,
    job_id  TEXT NOT NULL,
    text    TEXT NOT NULL
);

CREATE INDEX earlier_postings_by_job ON earlier_postings (tracker, job_id);
