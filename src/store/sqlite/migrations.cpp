#include "store/sqlite/migrations.hpp"

#include <array>

#include "base/error.hpp"
#include "store/sql/schema.hpp"

namespace proofgate::store {
namespace {

// The schema's version is the number of these that were applied. A released one never changes: add another, here
// and for PostgreSQL. The two have the same tables and columns, in the order of their references.
constexpr auto k_migrations = std::to_array<std::string_view>({
    R"(
CREATE TABLE runs (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  commit_sha   TEXT NOT NULL,
  request      TEXT NOT NULL,
  status       TEXT NOT NULL,
  stage        TEXT,
  owner        INTEGER,
  retries_left INTEGER NOT NULL,
  created_at   INTEGER NOT NULL,
  started_at   INTEGER,
  completed_at INTEGER,
  system_error TEXT
) STRICT;
CREATE INDEX runs_by_status ON runs (status, number);
CREATE INDEX runs_by_commit ON runs (commit_sha, number);

CREATE TABLE receipts (
  run_id       TEXT PRIMARY KEY REFERENCES runs (id),
  payload_hash TEXT NOT NULL UNIQUE,
  receipt      TEXT NOT NULL,
  observations TEXT NOT NULL
) STRICT;

CREATE TABLE logs (
  run_id     TEXT NOT NULL REFERENCES runs (id),
  sequence   INTEGER NOT NULL,
  stream     TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  content    TEXT NOT NULL,
  PRIMARY KEY (run_id, sequence)
) STRICT;
CREATE INDEX logs_by_age ON logs (created_at);
)",
    R"(
CREATE TABLE decisions (
  number       INTEGER PRIMARY KEY,
  id           TEXT NOT NULL UNIQUE,
  payload_hash TEXT NOT NULL UNIQUE,
  service_id   TEXT,
  receipt      TEXT NOT NULL,
  request      TEXT NOT NULL,
  answer       TEXT NOT NULL
) STRICT;
CREATE INDEX decisions_by_service_id ON decisions (service_id) WHERE service_id IS NOT NULL;
)",
    R"(
ALTER TABLE runs ADD COLUMN repository_url TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN verdict        TEXT;
ALTER TABLE runs ADD COLUMN contract       TEXT;
ALTER TABLE runs ADD COLUMN caller         TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN is_public      INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN is_cancelled   INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET repository_url = request ->> '$.repositoryUrl';
UPDATE runs SET verdict = coalesce(
  (SELECT receipt ->> '$.payload.report.verdict' FROM receipts WHERE run_id = id), 'INCONCLUSIVE')
WHERE completed_at IS NOT NULL;

CREATE TABLE run_pairs (
  id           TEXT PRIMARY KEY,
  baseline_id  TEXT NOT NULL REFERENCES runs (id),
  candidate_id TEXT NOT NULL UNIQUE REFERENCES runs (id)
) STRICT;

CREATE TABLE idempotency_keys (
  caller       TEXT NOT NULL,
  run_count    INTEGER NOT NULL,
  key          TEXT NOT NULL,
  request_hash TEXT NOT NULL,
  target_id    TEXT NOT NULL,
  PRIMARY KEY (caller, run_count, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE tokens (
  id          TEXT PRIMARY KEY,
  name        TEXT NOT NULL,
  secret_hash TEXT NOT NULL UNIQUE,
  is_operator INTEGER NOT NULL,
  created_at  INTEGER NOT NULL,
  revoked_at  INTEGER
) STRICT;
CREATE UNIQUE INDEX tokens_in_use ON tokens (name) WHERE revoked_at IS NULL;

CREATE TABLE decision_callers (
  caller          TEXT NOT NULL,
  decision_number INTEGER NOT NULL REFERENCES decisions (number),
  PRIMARY KEY (caller, decision_number)
) STRICT, WITHOUT ROWID;
)",
    R"(
CREATE TABLE spending (
  currency   TEXT NOT NULL,
  amount     INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX spending_by_time ON spending (currency, created_at);
)",
    R"(
ALTER TABLE runs ADD COLUMN place      TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN turn       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN timeout_ms INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET timeout_ms = 1000 * (request ->> '$.timeoutSeconds') WHERE completed_at IS NULL;
DROP INDEX runs_by_status;
CREATE INDEX runs_by_turn ON runs (status, place, turn, number);
)",
    R"(
CREATE TABLE test_results (
  run_id  TEXT NOT NULL REFERENCES runs (id),
  page    INTEGER NOT NULL,
  content TEXT NOT NULL,
  PRIMARY KEY (run_id, page)
) STRICT;
)",
    R"(
ALTER TABLE runs ADD COLUMN inputs TEXT;
CREATE INDEX runs_by_inputs ON runs (inputs, number) WHERE inputs IS NOT NULL;

CREATE TABLE proofs (
  number      INTEGER PRIMARY KEY,
  id          TEXT NOT NULL UNIQUE,
  change_sha  TEXT NOT NULL,
  request     TEXT NOT NULL,
  caller      TEXT NOT NULL,
  is_public   INTEGER NOT NULL,
  place       TEXT NOT NULL,
  created_at  INTEGER NOT NULL,
  waiting_for TEXT,
  attestation TEXT
) STRICT;
CREATE INDEX proofs_by_change ON proofs (change_sha, number);
CREATE INDEX open_proofs ON proofs (place, number) WHERE attestation IS NULL;
)",
    R"(
ALTER TABLE proofs ADD COLUMN repository_url TEXT NOT NULL DEFAULT '';
ALTER TABLE proofs ADD COLUMN progress       TEXT;
UPDATE proofs SET repository_url = request ->> '$.repositoryUrl';
)",
    R"(
ALTER TABLE runs ADD COLUMN stage_starts TEXT NOT NULL DEFAULT '';
CREATE INDEX run_pairs_by_baseline ON run_pairs (baseline_id);

ALTER TABLE decisions ADD COLUMN created_at   TEXT;
ALTER TABLE decisions ADD COLUMN verdict      TEXT;
ALTER TABLE decisions ADD COLUMN is_trial     INTEGER;
ALTER TABLE decisions ADD COLUMN outcome      TEXT;
ALTER TABLE decisions ADD COLUMN decider      TEXT;
ALTER TABLE decisions ADD COLUMN host         TEXT;
ALTER TABLE decisions ADD COLUMN conversation TEXT;
ALTER TABLE decisions ADD COLUMN words        TEXT;
CREATE INDEX decisions_to_index ON decisions (number) WHERE verdict IS NULL;
)",
});

std::size_t file_version(Statements& statements) { return statements.query_integer("PRAGMA user_version"); }

}  // namespace

void migrate(Database& database, const fs::path& file) {
  if (file_version(database) == k_migrations.size()) return;
  database.transaction(Durability::power_cut, [&](Connection& connection) {
    apply_migrations(connection, k_migrations, file_version(connection), file.string());
    connection.execute_script(fmt::format("PRAGMA user_version = {}", k_migrations.size()));
  });
}

}  // namespace proofgate::store
