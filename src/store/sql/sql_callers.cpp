#include "store/sql/sql_callers.hpp"

namespace proofgate::store {
namespace {

Token read_token(const Row& row) {
  return {first_text(row), std::string(row.text(1)), row.integer(2) != 0, row.time(3).value(), row.time(4)};
}

}  // namespace

bool SqlCallers::add_token(const Token& token, const std::string& secret_hash) {
  return database_.write(
             "INSERT INTO tokens (id, name, is_operator, created_at, secret_hash) VALUES (?, ?, ?, ?, ?) ON CONFLICT "
             "DO "
             "NOTHING",
             {token.id, token.name, std::int64_t{token.is_operator}, token.created_at, secret_hash}) > 0;
}

bool SqlCallers::revoke_token(const std::string& name) {
  return database_.write("UPDATE tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL",
                         {base::now(), name}) > 0;
}

std::optional<Token> SqlCallers::find_token(const std::string& secret_hash) {
  return database_.find(
      "SELECT id, name, is_operator, created_at, revoked_at FROM tokens WHERE secret_hash = ? AND revoked_at IS NULL",
      {secret_hash}, read_token);
}

std::vector<Token> SqlCallers::tokens() {
  return database_.collect("SELECT id, name, is_operator, created_at, revoked_at FROM tokens ORDER BY created_at", {},
                           read_token);
}

bool SqlCallers::has_tokens() { return database_.find("SELECT id FROM tokens LIMIT 1", {}, first_text).has_value(); }

void SqlCallers::note_decision(const std::string& decision_id, const std::string& caller) {
  database_.write("INSERT INTO decision_callers (caller, decision_number) SELECT ?, number FROM decisions WHERE id = ?",
                  {caller, decision_id});
}

bool SqlCallers::asked_for(const std::string& decision_id, const std::string& caller) {
  return database_
      .find("SELECT id FROM decisions JOIN decision_callers ON decision_number = number WHERE id = ? AND caller = ?",
            {decision_id, caller}, first_text)
      .has_value();
}

}  // namespace proofgate::store
