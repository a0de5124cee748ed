#include "store/sqlite_runs.hpp"

namespace proofgate::store {
namespace {

using Durability = Database::Durability;

constexpr const char* k_select_next = R"(
SELECT id FROM runs WHERE status = 'QUEUED' AND NOT EXISTS (
  SELECT 1 FROM run_pairs JOIN runs AS first ON first.id = baseline_id
  WHERE candidate_id = runs.id AND first.status = 'RUNNING')
ORDER BY number LIMIT 1)";

std::string request_text(const RunRequest& request) {
  Json json = evidence::subject_json(request.subject);
  json["source"] = request.source;
  json["timeoutSeconds"] = request.timeout.count();
  if (request.tests_from) json["testsFrom"] = *request.tests_from;
  return base::dump_json(json);
}

std::int64_t run_count(Repeat repeat) { return repeat == Repeat::twice ? 2 : 1; }

SystemError cancelled_error() { return {"CANCELLED", "The run was cancelled before it had a report.", false}; }

}  // namespace

std::string SqliteRuns::insert(const RunRequest& request, std::int64_t retries, std::string id) {
  const auto contract =
      request.contract ? std::optional(base::dump_json(contract_json(*request.contract))) : std::nullopt;
  database_.execute(
      "INSERT INTO runs (id, commit_sha, repository_url, request, contract, caller, is_public, status, retries_left, "
      "created_at) VALUES (?, ?, ?, ?, ?, ?, ?, 'QUEUED', ?, ?)",
      {id, request.subject.commit, request.subject.repository_url, request_text(request), text_or_null(contract),
       request.audience.caller, std::int64_t{request.audience.is_public}, retries, base::now()});
  return id;
}

std::string SqliteRuns::insert_pair(const std::string& baseline_id, const std::string& candidate_id) {
  std::string id = base::random_uuid();
  database_.execute("INSERT INTO run_pairs (id, baseline_id, candidate_id) VALUES (?, ?, ?)",
                    {id, baseline_id, candidate_id});
  return id;
}

std::optional<Admission> SqliteRuns::find_replay(const Submission& submission) {
  std::optional<Admission> admission;
  database_.query(
      "SELECT request_hash, target_id FROM idempotency_keys WHERE caller = ? AND run_count = ? AND key = ?",
      {submission.request.audience.caller, run_count(submission.repeat), text_or_null(submission.idempotency_key)},
      [&](const Row& row) {
        admission = row.text(0) == submission.request_hash ? Admission{Intake::replayed, std::string(row.text(1))}
                                                           : Admission{Intake::key_conflict};
      });
  return admission;
}

// A run that an idle worker is about to claim does not count as waiting, or a burst would be refused too early.
bool SqliteRuns::has_room(std::size_t count, const Capacity& capacity) {
  const auto with_status = [&](const char* status) {
    return static_cast<std::size_t>(database_.query_integer("SELECT count(*) FROM runs WHERE status = ?", {status}));
  };
  const std::size_t idle_workers = capacity.active - std::min(capacity.active, with_status("RUNNING"));
  return with_status("QUEUED") + count <= capacity.waiting + idle_workers;
}

void SqliteRuns::mark_running(const std::string& id) {
  database_.execute("UPDATE runs SET status = 'RUNNING', stage = 'REPOSITORY', owner = ?, started_at = ? WHERE id = ?",
                    {owner_.id(), base::now(), id});
}

void SqliteRuns::requeue(const std::string& id, std::int64_t owner, std::int64_t retries_used) {
  if (database_.query_integer("SELECT is_cancelled FROM runs WHERE id = ?", {id}) != 0) {
    return end_in_error(id, owner, cancelled_error());
  }
  const auto changed = database_.execute(
      "UPDATE runs SET status = 'QUEUED', stage = NULL, owner = NULL, started_at = NULL, "
      "retries_left = retries_left - ? WHERE id = ? AND owner = ?",
      {retries_used, id, owner});
  if (changed == 1) database_.execute("DELETE FROM logs WHERE run_id = ?", {id});
}

void SqliteRuns::end(const RunState& state, Parameter owner) {
  const auto& error = state.system_error;
  const auto error_text = error ? std::optional(base::dump_json(system_error_json(*error))) : std::nullopt;
  const auto changed = database_.execute(
      "UPDATE runs SET status = ?, verdict = ?, stage = NULL, owner = NULL, completed_at = ?, system_error = ? "
      "WHERE id = ? AND owner IS ? AND completed_at IS NULL",
      {base::name_of(state.status), base::name_of(state.final_verdict.value()), state.completed_at.value(),
       text_or_null(error_text), state.id, owner});
  if (changed != 1) throw base::Error(fmt::format("run {} has ended already, or belongs to another process", state.id));
}

void SqliteRuns::end_with_receipt(const evidence::Report& report, const evidence::Observations& observations,
                                  const evidence::Receipt& receipt, Parameter owner) {
  end(state_after(report), owner);
  database_.execute(
      "INSERT INTO receipts (run_id, payload_hash, receipt, observations) VALUES (?, ?, ?, ?)",
      {report.run_id, receipt.payload_hash, receipt.text, base::dump_json(evidence::observations_json(observations))});
}

void SqliteRuns::end_in_error(const std::string& id, Parameter owner, const SystemError& error) {
  end(state_after(id, error), owner);
}

Run SqliteRuns::start(const RunRequest& request) {
  std::string id;
  database_.transaction(Durability::process_only, [&] {
    id = insert(request, 0);
    mark_running(id);
  });
  return find(id).value();
}

Admission SqliteRuns::submit(const Submission& submission, const Capacity& capacity) {
  Admission admission{Intake::queue_full};
  database_.transaction(Durability::power_cut, [&] {
    if (const auto replay = find_replay(submission)) {
      admission = *replay;
      return;
    }
    if (!has_room(run_count(submission.repeat), capacity)) return;
    const RunRequest& request = submission.request;
    admission = {Intake::created, insert(request, 1)};
    if (submission.repeat == Repeat::twice) admission.id = insert_pair(admission.id, insert(request, 1));
    if (!submission.idempotency_key) return;
    database_.execute(
        "INSERT INTO idempotency_keys (caller, run_count, key, request_hash, target_id) VALUES (?, ?, ?, ?, ?)",
        {request.audience.caller, run_count(submission.repeat), *submission.idempotency_key, submission.request_hash,
         admission.id});
  });
  return admission;
}

std::string SqliteRuns::pair(const std::string& baseline_id, const std::string& candidate_id) {
  std::string id;
  database_.transaction(Durability::process_only, [&] { id = insert_pair(baseline_id, candidate_id); });
  return id;
}

void SqliteRuns::adopt(const Run& run, const evidence::Receipt& receipt) {
  database_.transaction(Durability::power_cut, [&] {
    if (database_.query_integer("SELECT count(*) FROM runs WHERE id = ?", {run.id}) != 0) return;
    insert(run.request, 0, run.id);
    database_.execute("UPDATE runs SET created_at = ?, started_at = ? WHERE id = ?",
                      {run.created_at, run.started_at.value_or(run.created_at), run.id});
    end_with_receipt(run.report.value(), run.observations, receipt, nullptr);
  });
}

std::optional<Run> SqliteRuns::claim() {
  // Idle workers ask often, and should not take the write lock for it.
  if (!readers_.find(k_select_next, {}, first_text)) return std::nullopt;
  std::optional<std::string> id;
  database_.transaction(Durability::process_only, [&] {
    database_.query(k_select_next, {}, [&](const Row& row) { id = first_text(row); });
    if (id) mark_running(*id);
  });
  return id ? find(*id) : std::nullopt;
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
      if (!owner_.is_alive(row.integer(1))) runs.push_back({first_text(row), row.integer(1), row.integer(2) > 0});
    });
    return runs;
  };
  if (find_abandoned().empty()) return;
  database_.transaction(Durability::power_cut, [&] {
    for (const Abandoned& run : find_abandoned()) {
      if (run.may_retry) {
        requeue(run.id, run.owner, 1);
      } else {
        end_in_error(run.id, run.owner, {"RUNNER_FAILURE", "The process was killed during the run.", true});
      }
    }
  });
}

void SqliteRuns::cancel(const std::string& id) {
  database_.transaction(Durability::power_cut, [&] {
    database_.execute("UPDATE runs SET is_cancelled = 1 WHERE id = ? AND status = 'RUNNING'", {id});
    if (database_.query_integer("SELECT count(*) FROM runs WHERE id = ? AND status = 'QUEUED'", {id}) == 1) {
      end_in_error(id, nullptr, cancelled_error());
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
  database_.transaction(Durability::power_cut, [&] { end_with_receipt(report, observations, receipt, owner_.id()); });
}

void SqliteRuns::fail(const std::string& id, const SystemError& error) {
  database_.transaction(Durability::power_cut, [&] { end_in_error(id, owner_.id(), error); });
}

std::int64_t SqliteRuns::expire_logs(base::Time written_before) {
  return database_.execute("DELETE FROM logs WHERE created_at < ?", {written_before});
}

}  // namespace proofgate::store
