#include "store/sqlite_spending.hpp"

namespace proofgate::store {

std::int64_t SqliteSpending::total_since(const std::string& currency, base::Time since) {
  return database_.query_integer("SELECT coalesce(sum(amount), 0) FROM spending WHERE currency = ? AND created_at >= ?",
                                 {currency, since});
}

bool SqliteSpending::add_within(const std::string& currency, std::int64_t amount, base::Time since, std::int64_t cap) {
  bool fits = false;
  database_.transaction(Database::Durability::power_cut, [&] {
    fits = amount <= cap - total_since(currency, since);
    if (!fits) return;
    database_.execute("INSERT INTO spending (currency, amount, created_at) VALUES (?, ?, ?)",
                      {currency, amount, base::now()});
  });
  return fits;
}

}  // namespace proofgate::store
