-- The version of jobfit's readers that last read each member. A member from before has none, and so
-- is read again. Resumes, postings and scan results keep theirs inside their JSON.
ALTER TABLE pool_members ADD COLUMN reader TEXT NOT NULL DEFAULT '';
