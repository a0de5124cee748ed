CREATE TABLE test_results (
  run_id  text COLLATE "C" NOT NULL REFERENCES runs (id),
  page    bigint NOT NULL,
  content text NOT NULL,
  PRIMARY KEY (run_id, page)
);
