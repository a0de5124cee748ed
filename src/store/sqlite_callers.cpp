#include "store/sqlite_callers.hpp"

namespace proofgate::store {
namespace {

Token read_token(const Row& row) {
  return {first_text(row), std::string(row.text(1)), row.integer(2) != 0, row.time(3).value(), row.time(4)};
}

}  // namespace

bool SqliteCallers::write(const char* sql, Parameters parameters) {
  bool changed = false;
  database_.transaction(Database::Durability::power_cut, [&] { changed = database_.execute(sql, parameters) > 0; });
  return changed;
}

bool SqliteCallers::add_token(const Token& token, const std::string& secret_hash) {
  return write(
      "INSERT INTO tokens (id, name, is_operator, created_at, secret_hash) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO "
      "NOTHING",
      {token.id, token.name, std::int64_t{token.is_operator}, token.created_at, secret_hash});
}

bool SqliteCallers::revoke_token(const std::string& name) {
  return write("UPDATE tokens SET revoked_at = ? WHERE name = ? AND revoked_at IS NULL", {base::now(), name});
}

std::optional<Token> SqliteCallers::find_token(const std::string& secret_hash) {
  return readers_.find(
      "SELECT id, name, is_operator, created_at, revoked_at FROM tokens WHERE secret_hash = ? AND revoked_at IS NULL",
      {secret_hash}, read_token);
}

std::vector<Token> SqliteCallers::tokens() {
  return readers_.collect("SELECT id, name, is_operator, created_at, revoked_at FROM tokens ORDER BY created_at", {},
                          read_token);
}

bool SqliteCallers::has_tokens() { return readers_.find("SELECT id FROM tokens LIMIT 1", {}, first_text).has_value(); }

void SqliteCallers::note_decision(const std::string& decision_id, const std::string& caller) {
  write("INSERT INTO decision_callers (caller, decision_number) SELECT ?, number FROM decisions WHERE id = ?",
        {caller, decision_id});
}

bool SqliteCallers::asked_for(const std::string& decision_id, const std::string& caller) {
  return readers_
      .find("SELECT id FROM decisions JOIN decision_callers ON decision_number = number WHERE id = ? AND caller = ?",
            {decision_id, caller}, first_text)
      .has_value();
}

std::vector<std::string> SqliteCallers::decision_ids(const std::string& caller, const DecisionPage& page) {
  return readers_.collect(R"(
SELECT id FROM decision_callers JOIN decisions ON number = decision_number WHERE caller = ?1
AND decision_number < CASE WHEN ?2 IS NULL THEN 1 << 62 ELSE (SELECT number FROM decisions WHERE id = ?2) END
ORDER BY decision_number DESC LIMIT ?3)",
                          {caller, text_or_null(page.after), static_cast<std::int64_t>(page.limit)}, first_text);
}

}  // namespace proofgate::store
