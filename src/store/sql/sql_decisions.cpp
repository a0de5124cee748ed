#include "store/sql/sql_decisions.hpp"

#include <limits>

namespace proofgate::store {
namespace {

// The columns are payload_hash, receipt, request and answer.
StoredDecision read_decision_row(const Row& row) {
  return {.statement = evidence::read_decision_statement(base::parse_json(row.text(1))),
          .receipt = {std::string(row.text(0)), std::string(row.text(1))},
          .request = base::parse_json(row.text(2)),
          .answer = base::parse_json(row.text(3))};
}

}  // namespace

void SqlDecisions::add(const StoredDecision& decision) {
  database_.write(
      "INSERT INTO decisions (id, payload_hash, service_id, receipt, request, answer) VALUES (?, ?, ?, ?, ?, ?)",
      {decision.statement.id, decision.receipt.payload_hash, text_or_null(decision.statement.service_receipt_id),
       decision.receipt.text, base::dump_json(decision.request), base::dump_json(decision.answer)});
}

std::optional<StoredDecision> SqlDecisions::find(const std::string& id) {
  return database_.find("SELECT payload_hash, receipt, request, answer FROM decisions WHERE id = ?", {id},
                        read_decision_row);
}

// '~' sorts after every character of an id or a hash.
std::vector<std::string> SqlDecisions::ids_matching(const std::string& name) {
  return database_.collect(
      "SELECT id FROM decisions WHERE id BETWEEN ?1 AND ?1 || '~' OR payload_hash BETWEEN ?1 AND ?1 || '~' "
      "OR service_id = ?1 LIMIT 2",
      {name}, first_text);
}

std::vector<StoredDecision> SqlDecisions::list(const DecisionPage& page) {
  const std::int64_t below =
      page.after ? database_.query_integer("SELECT coalesce(max(number), 0) FROM decisions WHERE id = ?", {*page.after})
                 : std::numeric_limits<std::int64_t>::max();
  return database_.collect(
      "SELECT payload_hash, receipt, request, answer FROM decisions WHERE number < ? ORDER BY number DESC LIMIT ?",
      {below, static_cast<std::int64_t>(page.limit)}, read_decision_row);
}

}  // namespace proofgate::store
