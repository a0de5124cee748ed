#include "store/sql/search_condition.hpp"
#include "store/sql/sql_runs.hpp"
#include "store/sql/stage_starts.hpp"

namespace proofgate::store {
namespace {

// A query of runs starts with the columns of a RunState.
constexpr int k_state_columns = 9;

std::string select_state_and(std::string_view rest) {
  return fmt::format(R"(
SELECT id, status, created_at, started_at, completed_at, stage, verdict, system_error,
       CASE status WHEN 'QUEUED' THEN
         (SELECT count(*) FROM runs AS ahead WHERE ahead.status = 'QUEUED' AND ahead.place = runs.place
          AND (ahead.turn, ahead.number) <= (runs.turn, runs.number)) END, {})",
                     rest);
}

template <typename Read>
auto read_column(const Row& row, int column, Read read) {
  const Json json = row.is_null(column) ? Json() : base::parse_json(row.text(column));
  return base::JsonReader(json).or_null(read);
}

RunState read_state(const Row& row) {
  return {.id = first_text(row),
          .status = base::enum_named<RunStatus>(row.text(1)).value(),
          .created_at = row.time(2).value(),
          .started_at = row.time(3),
          .completed_at = row.time(4),
          .active_stage = base::enum_named<evidence::Stage>(row.text(5)),
          .queue_position = row.is_null(8) ? std::nullopt : std::optional(row.integer(8)),
          .final_verdict = base::enum_named<evidence::Verdict>(row.text(6)),
          .system_error = read_column(row, 7, read_system_error)};
}

// The columns after the state are caller, is_public, contract, payload_hash and receipt.
RunView read_view(const Row& row) {
  constexpr int k_at = k_state_columns;
  RunView view{read_state(row),
               {std::string(row.text(k_at)), row.integer(k_at + 1) != 0},
               read_column(row, k_at + 2, evidence::read_contract)};
  if (view.has_receipt()) view.receipt = {std::string(row.text(k_at + 3)), std::string(row.text(k_at + 4))};
  return view;
}

// Those of a view, then request and observations.
Run read_run(const Row& row) {
  const RunView view = read_view(row);
  const auto read_signed_report = [](const base::JsonReader& receipt) {
    return evidence::read_report(receipt["payload"]["report"]);
  };
  constexpr int k_at = k_state_columns + 4;
  return {static_cast<const RunState&>(view), read_request(row.text(k_at + 1), view.contract, view.audience),
          read_column(row, k_at, read_signed_report),
          read_column(row, k_at + 2, evidence::read_observations).value_or(evidence::Observations{})};
}

std::string select_one_run(std::string_view more_columns) {
  return select_state_and(fmt::format(
      "caller, is_public, contract, payload_hash, receipt {} FROM runs LEFT JOIN receipts ON run_id = id WHERE id = ?",
      more_columns));
}

std::string select_summaries(std::string_view key_condition, std::string_view number) {
  return select_state_and(fmt::format(R"(request, caller, is_public, stage_starts, now_ms(),
       (SELECT max(id) FROM run_pairs WHERE baseline_id = runs.id OR candidate_id = runs.id) FROM runs WHERE {0}
AND {1} < CASE WHEN CAST(?2 AS TEXT) IS NULL THEN 9223372036854775807 ELSE (SELECT number FROM runs WHERE id = ?2) END
AND caller = coalesce(?3, caller) AND lower(repository_url) = lower(coalesce(?4, repository_url))
AND status = coalesce(?5, status) AND verdict IS NOT DISTINCT FROM coalesce(?6, verdict) AND is_public >= ?8
AND {2} ORDER BY {1} DESC LIMIT ?7)",
                                      key_condition, number, search_condition("?9", "commit_sha")));
}

RunSummary read_summary(const Row& row) {
  constexpr int k_at = k_state_columns;
  RunRequest request = read_request(row.text(k_at), std::nullopt, {});
  RunSummary run{read_state(row),
                 std::move(request.subject),
                 request.tests_from.has_value(),
                 {std::string(row.text(k_at + 1)), row.integer(k_at + 2) != 0}};
  if (run.status == RunStatus::running) run.stage_durations = stage_durations(row.text(k_at + 3), *row.time(k_at + 4));
  if (!row.is_null(k_at + 5)) run.pair_id = row.text(k_at + 5);
  return run;
}

template <base::NamedEnum Enum>
Parameter name_or_null(std::optional<Enum> value) {
  return value ? Parameter(base::name_of(*value)) : Parameter(nullptr);
}

}  // namespace

std::optional<Run> SqlRuns::find_run(Statements& statements, const std::string& id) {
  static const std::string sql = select_one_run(", request, observations");
  return statements.find(sql.c_str(), {id}, read_run);
}

std::optional<RunView> SqlRuns::view(const std::string& id) {
  static const std::string sql = select_one_run("");
  return database_.find(sql.c_str(), {id}, read_view);
}

std::optional<RunPair> SqlRuns::find_pair(const std::string& id) {
  return database_.find("SELECT baseline_id, candidate_id FROM run_pairs WHERE id = ?", {id},
                        [&](const Row& row) { return RunPair{id, first_text(row), std::string(row.text(1))}; });
}

// '~' sorts after every character of an id or a hash.
std::vector<std::string> SqlRuns::ids_starting_with(const std::string& prefix) {
  return database_.collect(
      "SELECT id FROM runs WHERE id BETWEEN ?1 AND ?1 || '~' "
      "UNION SELECT run_id FROM receipts WHERE payload_hash BETWEEN ?1 AND ?1 || '~' LIMIT 2",
      {prefix}, first_text);
}

std::vector<RunSummary> SqlRuns::summarize(const RunFilter& filter) {
  static const std::string of_any_commit = select_summaries("CAST(?1 AS TEXT) IS NULL", "number");
  // The sum keeps the planner from walking through all runs by their number.
  static const std::string of_one_commit = select_summaries("commit_sha BETWEEN ?1 AND ?1 || '~'", "number + 0");
  static const std::string of_inputs = select_summaries("inputs = ?1", "number");
  static const std::string of_id = select_summaries("id = ?1", "number + 0");
  const auto [sql, key] = filter.id       ? std::tie(of_id, filter.id)
                          : filter.commit ? std::tie(of_one_commit, filter.commit)
                                          : std::tie(filter.inputs ? of_inputs : of_any_commit, filter.inputs);
  return database_.collect(
      sql.c_str(),
      {text_or_null(key), text_or_null(filter.after), text_or_null(filter.caller), text_or_null(filter.repository_url),
       name_or_null(filter.status), name_or_null(filter.verdict), static_cast<std::int64_t>(filter.limit),
       std::int64_t{filter.only_public}, text_or_null(filter.search)},
      read_summary);
}

std::map<RunStatus, std::int64_t> SqlRuns::count_by_status() {
  std::map<RunStatus, std::int64_t> counts;
  database_.query("SELECT status, count(*) FROM runs GROUP BY status", {},
                  [&](const Row& row) { counts[base::enum_named<RunStatus>(row.text(0)).value()] = row.integer(1); });
  return counts;
}

std::optional<std::string> SqlRuns::read_test_results(const std::string& id, std::int64_t page) {
  return database_.find("SELECT content FROM test_results WHERE run_id = ? AND page = ?", {id, page}, first_text);
}

std::vector<LogEntry> SqlRuns::read_log_page(const std::string& id, std::int64_t from_sequence, std::size_t limit,
                                             LogOrder order) {
  return database_.collect(
      order == LogOrder::oldest_first
          ? "SELECT sequence, stream, content, created_at FROM logs WHERE run_id = ? AND sequence >= ? "
            "ORDER BY sequence LIMIT ?"
          : "SELECT sequence, stream, content, created_at FROM logs WHERE run_id = ? AND sequence <= ? "
            "ORDER BY sequence DESC LIMIT ?",
      {id, from_sequence, static_cast<std::int64_t>(limit)}, [](const Row& row) {
        const auto stream = base::enum_named<evidence::Stream>(row.text(1)).value();
        return LogEntry{row.integer(0), {stream, std::string(row.text(2)), row.time(3).value()}};
      });
}

}  // namespace proofgate::store
