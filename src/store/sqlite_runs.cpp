#include "store/sqlite_runs.hpp"

#include "base/random.hpp"
#include "evidence/reason.hpp"

namespace proofgate::store {
namespace {

using Durability = Database::Durability;

std::string request_text(const RunRequest& request) {
  Json json = evidence::subject_json(request.subject);
  json["source"] = request.source;
  json["timeoutSeconds"] = request.timeout.count();
  return base::dump_json(json);
}

std::string system_error_text(const SystemError& error) {
  return base::dump_json({{"code", error.code}, {"message", error.message}, {"retryable", error.retryable}});
}

template <typename Read>
auto read_column(const Row& row, int column, Read read) {
  const Json json = row.is_null(column) ? Json() : base::parse_json(row.text(column));
  return base::JsonReader(json).or_null(read);
}

RunRequest read_request(const base::JsonReader& json) {
  return {evidence::read_subject(json), json["source"].text(), std::chrono::seconds(json["timeoutSeconds"].integer())};
}

SystemError read_system_error(const base::JsonReader& json) {
  return {json["code"].text(), json["message"].text(), json["retryable"].boolean()};
}

constexpr const char* k_select_run = R"(
SELECT id, request, status, created_at, started_at, completed_at, stage, receipt, observations, system_error,
       CASE status WHEN 'QUEUED' THEN
         (SELECT count(*) FROM runs AS ahead WHERE ahead.status = 'QUEUED' AND ahead.number <= runs.number) END
FROM runs LEFT JOIN receipts ON run_id = id WHERE id = ?)";

Run read_run(const Row& row) {
  const auto read_signed_report = [](const base::JsonReader& receipt) {
    return evidence::read_report(receipt["payload"]["report"]);
  };
  return {.id = std::string(row.text(0)),
          .request = read_column(row, 1, read_request).value(),
          .status = base::enum_named<RunStatus>(row.text(2)).value(),
          .created_at = row.time(3).value(),
          .started_at = row.time(4),
          .completed_at = row.time(5),
          .active_stage = base::enum_named<evidence::Stage>(row.text(6)),
          .queue_position = row.is_null(10) ? std::nullopt : std::optional(row.integer(10)),
          .report = read_column(row, 7, read_signed_report),
          .observations = read_column(row, 8, evidence::read_observations).value_or(evidence::Observations{}),
          .system_error = read_column(row, 9, read_system_error)};
}

}  // namespace

std::string SqliteRuns::insert(const RunRequest& request, std::int64_t retries) {
  std::string id = base::random_uuid();
  database_.execute(
      "INSERT INTO runs (id, commit_sha, request, status, retries_left, created_at) VALUES (?, ?, ?, 'QUEUED', ?, ?)",
      {id, request.subject.commit, request_text(request), retries, base::now()});
  return id;
}

void SqliteRuns::mark_running(const std::string& id) {
  database_.execute("UPDATE runs SET status = 'RUNNING', stage = 'REPOSITORY', owner = ?, started_at = ? WHERE id = ?",
                    {owner_.id(), base::now(), id});
}

void SqliteRuns::requeue(const std::string& id, std::int64_t owner, std::int64_t retries_used) {
  const auto changed = database_.execute(
      "UPDATE runs SET status = 'QUEUED', stage = NULL, owner = NULL, started_at = NULL, "
      "retries_left = retries_left - ? WHERE id = ? AND owner = ?",
      {retries_used, id, owner});
  if (changed == 1) database_.execute("DELETE FROM logs WHERE run_id = ?", {id});
}

void SqliteRuns::end(const std::string& id, std::int64_t owner, RunStatus status, Parameter system_error) {
  const auto changed = database_.execute(
      "UPDATE runs SET status = ?, stage = NULL, owner = NULL, completed_at = ?, system_error = ? "
      "WHERE id = ? AND owner = ?",
      {base::name_of(status), base::now(), system_error, id, owner});
  if (changed != 1) throw base::Error(fmt::format("run {} has ended already, or belongs to another process", id));
}

std::vector<std::string> SqliteRuns::query_ids(const char* sql, Parameters parameters) {
  std::vector<std::string> ids;
  database_.query(sql, parameters, [&](const Row& row) { ids.emplace_back(row.text(0)); });
  return ids;
}

Run SqliteRuns::start(const RunRequest& request) {
  std::string id;
  database_.transaction(Durability::process_only, [&] {
    id = insert(request, 0);
    mark_running(id);
  });
  return find(id).value();
}

std::optional<Run> SqliteRuns::enqueue(const RunRequest& request, std::size_t max_waiting) {
  std::optional<Run> run;
  database_.transaction(Durability::power_cut, [&] {
    const auto waiting = database_.query_integer("SELECT count(*) FROM runs WHERE status = 'QUEUED'");
    if (std::cmp_less(waiting, max_waiting)) run = find(insert(request, 1));
  });
  return run;
}

std::optional<Run> SqliteRuns::claim() {
  std::optional<Run> run;
  database_.transaction(Durability::process_only, [&] {
    for (const auto& id : query_ids("SELECT id FROM runs WHERE status = 'QUEUED' ORDER BY number LIMIT 1", {})) {
      mark_running(id);
      run = find(id);
    }
  });
  return run;
}

void SqliteRuns::release(const std::string& id) {
  database_.transaction(Durability::process_only, [&] { requeue(id, owner_.id(), 0); });
}

void SqliteRuns::recover_abandoned() {
  struct Abandoned {
    std::string id;
    std::int64_t owner;
    bool may_retry;
  };
  const auto find_abandoned = [&] {
    std::vector<Abandoned> runs;
    database_.query("SELECT id, owner, retries_left FROM runs WHERE status = 'RUNNING'", {}, [&](const Row& row) {
      if (!owner_.is_alive(row.integer(1)))
        runs.push_back({std::string(row.text(0)), row.integer(1), row.integer(2) > 0});
    });
    return runs;
  };
  if (find_abandoned().empty()) return;
  const std::string error = system_error_text({"RUNNER_FAILURE", "The process was killed during the run.", true});
  database_.transaction(Durability::power_cut, [&] {
    for (const Abandoned& run : find_abandoned()) {
      if (run.may_retry) {
        requeue(run.id, run.owner, 1);
      } else {
        end(run.id, run.owner, RunStatus::system_error, error);
      }
    }
  });
}

void SqliteRuns::set_stage(const std::string& id, evidence::Stage stage) {
  database_.transaction(Durability::process_only, [&] {
    database_.execute("UPDATE runs SET stage = ? WHERE id = ? AND owner = ?", {base::name_of(stage), id, owner_.id()});
  });
}

void SqliteRuns::append_log(const std::string& id, std::span<const evidence::LogRecord> records) {
  database_.transaction(Durability::process_only, [&] {
    auto sequence = database_.query_integer("SELECT coalesce(max(sequence) + 1, 0) FROM logs WHERE run_id = ?", {id});
    for (const evidence::LogRecord& record : records) {
      database_.execute("INSERT INTO logs (run_id, sequence, stream, created_at, content) VALUES (?, ?, ?, ?, ?)",
                        {id, sequence++, base::name_of(record.stream), record.created_at, record.content});
    }
  });
}

void SqliteRuns::complete(const evidence::Report& report, const evidence::Observations& observations,
                          const evidence::Receipt& receipt) {
  const bool timed_out = report.reason_code == base::name_of(evidence::Reason::timeout);
  database_.transaction(Durability::power_cut, [&] {
    end(report.run_id, owner_.id(), timed_out ? RunStatus::timeout : RunStatus::completed, nullptr);
    database_.execute("INSERT INTO receipts (run_id, payload_hash, receipt, observations) VALUES (?, ?, ?, ?)",
                      {report.run_id, receipt.payload_hash, receipt.text,
                       base::dump_json(evidence::observations_json(observations))});
  });
}

void SqliteRuns::fail(const std::string& id, const SystemError& error) {
  database_.transaction(Durability::power_cut,
                        [&] { end(id, owner_.id(), RunStatus::system_error, system_error_text(error)); });
}

std::optional<Run> SqliteRuns::find(const std::string& id) {
  std::optional<Run> run;
  database_.query(k_select_run, {id}, [&](const Row& row) { run = read_run(row); });
  return run;
}

std::vector<std::string> SqliteRuns::ids_starting_with(const std::string& prefix) {
  // '~' sorts after every character of an id or a hash.
  return query_ids(
      "SELECT id FROM runs WHERE id BETWEEN ?1 AND ?1 || '~' "
      "UNION SELECT run_id FROM receipts WHERE payload_hash BETWEEN ?1 AND ?1 || '~' LIMIT 2",
      {prefix});
}

std::vector<Run> SqliteRuns::list(const RunFilter& filter) {
  const auto limit = static_cast<std::int64_t>(filter.limit);
  const auto ids = filter.commit ? query_ids("SELECT id FROM runs WHERE commit_sha = ? ORDER BY number DESC LIMIT ?",
                                             {*filter.commit, limit})
                                 : query_ids("SELECT id FROM runs ORDER BY number DESC LIMIT ?", {limit});
  std::vector<Run> runs;
  runs.reserve(ids.size());
  for (const std::string& id : ids) runs.push_back(find(id).value());
  return runs;
}

std::optional<evidence::Receipt> SqliteRuns::find_receipt(const std::string& id) {
  std::optional<evidence::Receipt> receipt;
  database_.query("SELECT payload_hash, receipt FROM receipts WHERE run_id = ?", {id},
                  [&](const Row& row) { receipt = {std::string(row.text(0)), std::string(row.text(1))}; });
  return receipt;
}

void SqliteRuns::read_log(const std::string& id, const std::function<void(const evidence::LogRecord&)>& visit) {
  database_.query(
      "SELECT stream, content, created_at FROM logs WHERE run_id = ? ORDER BY sequence", {id}, [&](const Row& row) {
        visit({base::enum_named<evidence::Stream>(row.text(0)).value(), std::string(row.text(1)), row.time(2).value()});
      });
}

std::int64_t SqliteRuns::expire_logs(base::Time written_before) {
  return database_.execute("DELETE FROM logs WHERE created_at < ?", {written_before});
}

}  // namespace proofgate::store
