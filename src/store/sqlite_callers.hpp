#pragma once

#include "store/caller_store.hpp"
#include "store/readers.hpp"

namespace proofgate::store {

class SqliteCallers final : public CallerStore {
 public:
  SqliteCallers(Database& database, Readers& readers) : database_(database), readers_(readers) {}

  bool add_token(const Token& token, const std::string& secret_hash) override;
  bool revoke_token(const std::string& name) override;
  std::optional<Token> find_token(const std::string& secret_hash) override;
  std::vector<Token> tokens() override;
  bool has_tokens() override;

  void note_decision(const std::string& decision_id, const std::string& caller) override;
  bool asked_for(const std::string& decision_id, const std::string& caller) override;
  std::vector<std::string> decision_ids(const std::string& caller, const DecisionPage& page) override;

 private:
  // Whether the statement changed a row.
  bool write(const char* sql, Parameters parameters);

  Database& database_;
  Readers& readers_;
};

}  // namespace proofgate::store
