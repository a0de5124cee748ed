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

void SqlSpending::take_back(const std::string& currency, std::int64_t amount, base::Time since) {
  database_.transaction(Durability::power_cut, [&](Connection& connection) {
    connection.exclude_others("spending");
    const std::int64_t made = connection.query_integer(
        "SELECT coalesce(min(created_at), 0) FROM spending WHERE currency = ? AND amount = ? AND created_at >= ?",
        {currency, amount, since});
    // Rows have no id, and two may be alike. One of the same time and the opposite amount cancels just one.
    if (made != 0)
      connection.execute("INSERT INTO spending (currency, amount, created_at) VALUES (?, ?, ?)",
                         {currency, -amount, made});
  });
}

}  // namespace proofgate::store
