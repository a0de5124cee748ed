-- PostgreSQL's image runs this once, when it makes the database.
\getenv password WORKER_PASSWORD
CREATE ROLE proofgate_worker LOGIN PASSWORD :'password';
