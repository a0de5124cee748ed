#include "store/sql/sql_spending.hpp"

namespace proofgate::store {
namespace {

std::int64_t spent_since(Statements& statements, const std::string& currency, base::Time since) {
  return statements.query_integer(
      "SELECT coalesce(sum(amount), 0) FROM spending WHERE currency = ? AND created_at >= ?", {currency, since});
}

}  // namespace

std::int64_t SqlSpending::total_since(const std::string& currency, base::Time since) {
  return spent_since(database_, currency, since);
}

bool SqlSpending::add_within(const std::string& currency, std::int64_t amount, base::Time since, std::int64_t cap) {
  bool fits = false;
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.exclude_others("spending");
    fits = amount <= cap - spent_since(connection, currency, since);
    if (!fits) return;
    connection.execute("INSERT INTO spending (currency, amount, created_at) VALUES (?, ?, ?)",
                       {currency, amount, base::now()});
  });
  return fits;
}

}  // namespace proofgate::store
