ALTER TABLE proofs ADD COLUMN repository_url text NOT NULL DEFAULT '';
ALTER TABLE proofs ADD COLUMN progress text;
UPDATE proofs SET repository_url = request::json ->> 'repositoryUrl';
