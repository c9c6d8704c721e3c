-- Pools of applicants. They share nothing with the user's own resumes.
CREATE TABLE pool_members (
    sequence    INTEGER PRIMARY KEY,
    pool        TEXT NOT NULL,
    id          TEXT NOT NULL,
    source      TEXT NOT NULL,
    digest      TEXT NOT NULL, -- of the file's bytes
    ingested_at TEXT NOT NULL,
    error       TEXT,          -- why the file could not be read; if set, it has no content
    UNIQUE (pool, id)
);

-- Apart from the documents, so that a shortlist reads a few kilobytes a person.
CREATE TABLE pool_sketches (
    member INTEGER PRIMARY KEY REFERENCES pool_members (sequence) ON DELETE CASCADE,
    model  TEXT NOT NULL,
    sketch BLOB NOT NULL -- little-endian pairs of u32 and f32
);

CREATE TABLE pool_documents (
    member   INTEGER PRIMARY KEY REFERENCES pool_members (sequence) ON DELETE CASCADE,
    document TEXT NOT NULL, -- its lines, as JSON
    vectors  BLOB NOT NULL  -- for each text, 8 bytes of its digest and then little-endian f32
);
