#include "store/sqlite/sqlite_runs.hpp"

namespace proofgate::store {
namespace {

constexpr const char* k_select_next = R"(
SELECT id FROM runs WHERE status = 'QUEUED' AND place = '' AND NOT EXISTS (
  SELECT 1 FROM run_pairs JOIN runs AS first ON first.id = baseline_id
  WHERE candidate_id = runs.id AND first.completed_at IS NULL)
ORDER BY turn, number LIMIT 1)";

class LockedClaim final : public Claim {
 public:
  LockedClaim(Run run, Database& database, std::int64_t owner)
      : Claim(std::move(run.id), std::move(run.request)), database_(database), owner_(owner) {}

  bool should_stop() override {
    try {
      return database_.query_integer("SELECT is_cancelled FROM runs WHERE id = ?", {run_id()}) != 0;
    } catch (const base::Error&) {
      // Storage that fails is no request to stop, and the run will meet that failure by itself.
      return false;
    }
  }

  void set_stage(evidence::Stage stage) override {
    database_.transaction(Durability::process_only, [&](Connection& connection) {
      connection.execute(
          "UPDATE runs SET stage = ?1, stage_starts = stage_starts || ?1 || ' ' || now_ms() || char(10) "
          "WHERE id = ?2 AND owner = ?3",
          {base::name_of(stage), run_id(), owner_});
    });
  }

  void append_log(std::span<const evidence::LogRecord> records) override {
    database_.transaction(Durability::process_only, [&](Connection& connection) {
      auto sequence =
          connection.query_integer("SELECT coalesce(max(sequence) + 1, 0) FROM logs WHERE run_id = ?", {run_id()});
      for (const evidence::LogRecord& record : records) {
        connection.execute("INSERT INTO logs (run_id, sequence, stream, created_at, content) VALUES (?, ?, ?, ?, ?)",
                           {run_id(), sequence++, base::name_of(record.stream), record.created_at, record.content});
      }
    });
  }

  void conclude(const Work& last_write) override {
    database_.transaction(Durability::power_cut, [&](Connection& connection) {
      if (connection.query_integer("SELECT owner FROM runs WHERE id = ?", {run_id()}) != owner_) {
        throw LostClaim(run_id());
      }
      last_write(connection);
    });
  }

 private:
  Database& database_;
  std::int64_t owner_;
};

}  // namespace

std::unique_ptr<Claim> SqliteRuns::take(Connection& connection, const std::string& id) {
  connection.execute(
      "UPDATE runs SET status = 'RUNNING', stage = 'REPOSITORY', owner = ?, started_at = now_ms(), "
      "stage_starts = 'REPOSITORY ' || now_ms() || char(10) WHERE id = ?",
      {owner_.id(), id});
  return std::make_unique<LockedClaim>(find_run(connection, id).value(), database(), owner_.id());
}

std::unique_ptr<Claim> SqliteRuns::start(const RunRequest& request) {
  std::unique_ptr<Claim> started;
  database().transaction(Durability::process_only,
                         [&](Connection& connection) { started = take(connection, insert(connection, request, {})); });
  return started;
}

std::unique_ptr<Claim> SqliteRuns::claim(Pool /*pool*/) {
  // Idle workers ask often, and should not take the write lock for it.
  if (!database().find(k_select_next, {}, first_text)) return nullptr;
  std::unique_ptr<Claim> claimed;
  database().transaction(Durability::process_only, [&](Connection& connection) {
    if (const auto id = connection.find(k_select_next, {}, first_text)) claimed = take(connection, *id);
  });
  return claimed;
}

std::vector<std::string> SqliteRuns::find_abandoned(Statements& statements) {
  std::vector<std::string> ids;
  statements.query("SELECT id, owner FROM runs WHERE status = 'RUNNING'", {}, [&](const Row& row) {
    if (!owner_.is_alive(row.integer(1))) ids.push_back(first_text(row));
  });
  return ids;
}

}  // namespace proofgate::store
