#include "store/sql/sql_decisions.hpp"

#include <algorithm>
#include <limits>

namespace proofgate::store {
namespace {

constexpr std::int64_t k_indexed_at_once = 200;

// The columns are id, payload_hash, receipt, request and answer. One damaged row must not hide the others.
StoredDecision read_decision_row(const Row& row) {
  StoredDecision decision{.id = first_text(row),
                          .receipt = {std::string(row.text(1)), std::string(row.text(2))},
                          .request = base::json_or_null(row.text(3)),
                          .answer = base::json_or_null(row.text(4))};
  try {
    decision.statement = evidence::read_decision_statement(base::parse_json(row.text(2)));
  } catch (const base::JsonError&) {
    decision.statement = {};
  }
  return decision;
}

void write_index(Statements& statements, const StoredDecision& decision, const DecisionIndex& index) {
  const evidence::DecisionStatement& statement = decision.statement;
  statements.execute(
      "UPDATE decisions SET created_at = ?, verdict = ?, is_trial = ?, outcome = ?, decider = ?, host = ?, "
      "conversation = ?, words = ? WHERE id = ?",
      {statement.created_at, statement.verdict, std::int64_t{statement.is_trial}, index.outcome, index.decider,
       index.host, index.conversation, index.words, decision.id});
}

}  // namespace

void SqlDecisions::add(const StoredDecision& decision, const DecisionIndex& index) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.execute(
        "INSERT INTO decisions (id, payload_hash, service_id, receipt, request, answer) VALUES (?, ?, ?, ?, ?, ?)",
        {decision.id, decision.receipt.payload_hash, text_or_null(decision.statement.service_receipt_id),
         decision.receipt.text, base::dump_json(decision.request), base::dump_json(decision.answer)});
    write_index(connection, decision, index);
  });
}

// In short transactions, since a hook may be waiting to write.
void SqlDecisions::complete_index(const std::function<DecisionIndex(const StoredDecision&)>& index_of) {
  for (;;) {
    const auto decisions = database_.collect(
        "SELECT id, payload_hash, receipt, request, answer FROM decisions WHERE verdict IS NULL "
        "ORDER BY number LIMIT ?",
        {k_indexed_at_once}, read_decision_row);
    if (decisions.empty()) return;
    std::vector<DecisionIndex> indexes(decisions.size());
    std::ranges::transform(decisions, indexes.begin(), index_of);
    database_.transaction(Durability::process_only, [&](Connection& connection) {
      for (std::size_t at = 0; at < decisions.size(); ++at) write_index(connection, decisions[at], indexes[at]);
    });
  }
}

std::optional<StoredDecision> SqlDecisions::find(const std::string& id) {
  return database_.find("SELECT id, payload_hash, receipt, request, answer FROM decisions WHERE id = ?", {id},
                        read_decision_row);
}

// '~' sorts after every character of an id or a hash.
std::vector<std::string> SqlDecisions::ids_matching(const std::string& name) {
  return database_.collect(
      "SELECT id FROM decisions WHERE id BETWEEN ?1 AND ?1 || '~' OR payload_hash BETWEEN ?1 AND ?1 || '~' "
      "OR service_id = ?1 LIMIT 2",
      {name}, first_text);
}

// Not LIKE: that has wildcards, and the two databases disagree on its letter case. Every id starts with "dec_".
std::vector<StoredDecision> SqlDecisions::list(const DecisionFilter& filter) {
  const std::int64_t below =
      filter.after
          ? database_.query_integer("SELECT coalesce(max(number), 0) FROM decisions WHERE id = ?", {*filter.after})
          : std::numeric_limits<std::int64_t>::max();
  return database_.collect(
      R"(
SELECT id, payload_hash, receipt, request, answer FROM decisions WHERE number < ?1
AND (?3 = '' OR verdict = ?3) AND (?4 = '' OR outcome = ?4) AND (?5 = '' OR decider = ?5) AND (?6 = '' OR host = ?6)
AND substr(conversation, 1, length(?7)) = ?7 AND is_trial = coalesce(?8, is_trial) AND created_at >= ?9
AND (CAST(?10 AS TEXT) IS NULL OR EXISTS (SELECT 1 FROM decision_callers WHERE caller = ?10 AND decision_number = number))
AND (?11 = '' OR replace(words, ?11, '') <> words OR (length(?11) > 4 AND substr(id, 1, length(?11)) = ?11))
ORDER BY number DESC LIMIT ?2)",
      {below, static_cast<std::int64_t>(filter.limit), filter.verdict, filter.outcome, filter.decider, filter.host,
       filter.conversation, filter.is_trial ? Parameter(std::int64_t{*filter.is_trial}) : Parameter(nullptr),
       filter.since ? base::format_time(*filter.since) : std::string(), text_or_null(filter.caller), filter.text},
      read_decision_row);
}

}  // namespace proofgate::store
