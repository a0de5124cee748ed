#include "store/sql/sql_runs.hpp"

#include "store/sql/idempotency_keys.hpp"
#include "store/sql/queue_census.hpp"

namespace proofgate::store {
namespace {

std::int64_t run_count(Repeat repeat) { return repeat == Repeat::twice ? 2 : 1; }

SystemError cancelled_error() { return {"CANCELLED", "The run was cancelled before it had a report.", false}; }

std::string insert_pair(Connection& connection, const std::string& baseline_id, const std::string& candidate_id) {
  std::string id = base::random_uuid();
  connection.execute("INSERT INTO run_pairs (id, baseline_id, candidate_id) VALUES (?, ?, ?)",
                     {id, baseline_id, candidate_id});
  return id;
}

void store_final_state(Connection& connection, const RunState& state) {
  const auto& error = state.system_error;
  const auto error_text = error ? std::optional(base::dump_json(system_error_json(*error))) : std::nullopt;
  const auto changed = connection.execute(
      "UPDATE runs SET status = ?, verdict = ?, stage = NULL, owner = NULL, completed_at = ?, system_error = ? "
      "WHERE id = ? AND completed_at IS NULL",
      {base::name_of(state.status), base::name_of(state.final_verdict.value()), state.completed_at.value(),
       text_or_null(error_text), state.id});
  if (changed != 1) throw LostClaim(state.id);
}

// In pages, so that neither the database's client nor a reader holds them all.
void store_test_results(Connection& connection, const std::string& id, std::string_view lines) {
  constexpr std::size_t k_page_bytes = 256 << 10;
  for (std::int64_t page = 0; !lines.empty(); ++page) {
    const std::size_t length = std::min(lines.find('\n', k_page_bytes), lines.size() - 1) + 1;
    connection.execute("INSERT INTO test_results (run_id, page, content) VALUES (?, ?, ?)",
                       {id, page, lines.substr(0, length)});
    lines.remove_prefix(length);
  }
}

void requeue(Connection& connection, const std::string& id, std::int64_t retries_used) {
  if (connection.query_integer("SELECT is_cancelled FROM runs WHERE id = ?", {id}) != 0) {
    return SqlRuns::end_run(connection, id, cancelled_error());
  }
  connection.execute(
      "UPDATE runs SET status = 'QUEUED', stage = NULL, owner = NULL, started_at = NULL, "
      "retries_left = retries_left - ? WHERE id = ?",
      {retries_used, id});
  connection.execute("DELETE FROM logs WHERE run_id = ?", {id});
}

}  // namespace

std::string SqlRuns::insert(Connection& connection, const RunRequest& request, const Seat& seat, std::string id) {
  const auto contract =
      request.contract ? std::optional(base::dump_json(contract_json(*request.contract))) : std::nullopt;
  connection.execute(
      "INSERT INTO runs (id, commit_sha, repository_url, request, contract, timeout_ms, caller, is_public, place, "
      "turn, retries_left, inputs, status, created_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'QUEUED', now_ms())",
      {id, request.subject.commit, request.subject.repository_url, request_text(request), text_or_null(contract),
       std::chrono::milliseconds(request.timeout).count(), request.audience.caller,
       std::int64_t{request.audience.is_public}, seat.place, seat.turn, seat.retries, text_or_null(request.inputs)});
  return id;
}

void SqlRuns::end_run(Connection& connection, const std::string& id, const Ending& ending) {
  if (const auto* error = std::get_if<SystemError>(&ending))
    return store_final_state(connection, state_after(id, *error));
  const auto& [report, observations, receipt, test_results] = std::get<SignedReport>(ending);
  if (report.run_id != id) throw base::Error(fmt::format("the report of run {} cannot end run {}", report.run_id, id));
  store_final_state(connection, state_after(report));
  connection.execute(
      "INSERT INTO receipts (run_id, payload_hash, receipt, observations) VALUES (?, ?, ?, ?)",
      {id, receipt.payload_hash, receipt.text, base::dump_json(evidence::observations_json(observations))});
  store_test_results(connection, id, test_results);
}

Admission SqlRuns::submit(const Submission& submission, const Capacity& capacity, Pool pool) {
  const RunRequest& request = submission.request;
  const std::string place = place_of(request.is_of_a_folder() ? Pool::this_machine : pool);
  const IdempotencyKey key{request.audience.caller, run_count(submission.repeat), submission.idempotency_key,
                           submission.request_hash};
  return admit(database_, key, [&](Connection& connection) -> std::optional<std::string> {
    const QueueCensus queue(connection, place, request.audience.caller);
    if (!queue.has_room(run_count(submission.repeat), capacity)) return std::nullopt;
    const auto add = [&](std::int64_t turn) { return insert(connection, request, {place, turn, 1}); };
    const std::string id = add(queue.next_turn());
    return submission.repeat == Repeat::twice ? insert_pair(connection, id, add(queue.next_turn() + 1)) : id;
  });
}

std::string SqlRuns::pair(const std::string& baseline_id, const std::string& candidate_id) {
  std::string id;
  database_.transaction(Durability::process_only,
                        [&](Connection& connection) { id = insert_pair(connection, baseline_id, candidate_id); });
  return id;
}

void SqlRuns::adopt(const Run& run, const evidence::Receipt& receipt) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.exclude_others("admission");
    if (connection.query_integer("SELECT count(*) FROM runs WHERE id = ?", {run.id}) != 0) return;
    insert(connection, run.request, {machine_}, run.id);
    connection.execute("UPDATE runs SET created_at = ?, started_at = ? WHERE id = ?",
                       {run.created_at, run.started_at.value_or(run.created_at), run.id});
    end_run(connection, run.id, SignedReport{run.report.value(), run.observations, receipt});
  });
}

void SqlRuns::release(Claim& claim) {
  claim.conclude([&](Connection& connection) { requeue(connection, claim.run_id(), 0); });
}

void SqlRuns::end(Claim& claim, const Ending& ending) {
  claim.conclude([&](Connection& connection) { end_run(connection, claim.run_id(), ending); });
}

void SqlRuns::recover_abandoned() {
  if (find_abandoned(database_).empty()) return;
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    for (const std::string& id : find_abandoned(connection)) {
      if (connection.query_integer("SELECT retries_left FROM runs WHERE id = ?", {id}) > 0) {
        requeue(connection, id, 1);
      } else {
        end_run(connection, id,
                SystemError{"RUNNER_FAILURE", "The process was killed or cut off during the run.", true});
      }
    }
  });
}

void SqlRuns::cancel(const std::string& id) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    const auto status = connection.find(
        "UPDATE runs SET is_cancelled = 1 WHERE id = ? AND completed_at IS NULL RETURNING status", {id}, first_text);
    if (status == "QUEUED") end_run(connection, id, cancelled_error());
  });
}

std::int64_t SqlRuns::expire_logs(base::Time written_before) {
  // In batches, so that no other writer waits long.
  std::int64_t total = 0;
  while (const auto removed = database_.write("DELETE FROM logs WHERE (run_id, sequence) IN (SELECT run_id, sequence "
                                              "FROM logs WHERE created_at < ? LIMIT 2000)",
                                              {written_before})) {
    total += removed;
  }
  return total;
}

}  // namespace proofgate::store
