-- Each resume names the model that made its vectors, so that a reindex can go one resume at a time.
ALTER TABLE resumes ADD COLUMN model TEXT NOT NULL DEFAULT '';
UPDATE resumes SET model = coalesce((SELECT name || ' (' || dimension || ' dimensions)' FROM index_model), '');
CREATE INDEX resumes_by_model ON resumes (model);
DROP TABLE index_model;
