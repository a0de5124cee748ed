#include "store/sqlite_decisions.hpp"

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

void SqliteDecisions::add(const StoredDecision& decision) {
  const auto& service_id = decision.statement.service_receipt_id;
  database_.transaction(Database::Durability::power_cut, [&] {
    database_.execute(
        "INSERT INTO decisions (id, payload_hash, service_id, receipt, request, answer) VALUES (?, ?, ?, ?, ?, ?)",
        {decision.statement.id, decision.receipt.payload_hash, service_id ? Parameter(*service_id) : Parameter(nullptr),
         decision.receipt.text, base::dump_json(decision.request), base::dump_json(decision.answer)});
  });
}

std::optional<StoredDecision> SqliteDecisions::find(const std::string& id) {
  std::optional<StoredDecision> found;
  database_.query("SELECT payload_hash, receipt, request, answer FROM decisions WHERE id = ?", {id},
                  [&](const Row& row) { found = read_decision_row(row); });
  return found;
}

std::vector<std::string> SqliteDecisions::ids_matching(const std::string& name) {
  std::vector<std::string> ids;
  // '~' sorts after every character of an id or a hash.
  database_.query(
      "SELECT id FROM decisions WHERE id BETWEEN ?1 AND ?1 || '~' OR payload_hash BETWEEN ?1 AND ?1 || '~' "
      "OR service_id = ?1 LIMIT 2",
      {name}, [&](const Row& row) { ids.emplace_back(row.text(0)); });
  return ids;
}

std::vector<StoredDecision> SqliteDecisions::list(const DecisionPage& page) {
  const std::int64_t below =
      page.after ? database_.query_integer("SELECT coalesce(max(number), 0) FROM decisions WHERE id = ?", {*page.after})
                 : std::numeric_limits<std::int64_t>::max();
  std::vector<StoredDecision> decisions;
  database_.query(
      "SELECT payload_hash, receipt, request, answer FROM decisions WHERE number < ? ORDER BY number DESC LIMIT ?",
      {below, static_cast<std::int64_t>(page.limit)},
      [&](const Row& row) { decisions.push_back(read_decision_row(row)); });
  return decisions;
}

}  // namespace proofgate::store
