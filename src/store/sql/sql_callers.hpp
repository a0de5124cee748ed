#pragma once

#include "store/caller_store.hpp"
#include "store/sql/database.hpp"

namespace proofgate::store {

class SqlCallers final : public CallerStore {
 public:
  explicit SqlCallers(Database& database) : database_(database) {}

  bool add_token(const Token& token, const std::string& secret_hash) override;
  bool revoke_token(const std::string& name) override;
  std::optional<Token> find_token(const std::string& secret_hash) override;
  std::vector<Token> tokens() override;
  bool has_tokens() override;

  void note_decision(const std::string& decision_id, const std::string& caller) override;
  bool asked_for(const std::string& decision_id, const std::string& caller) override;

 private:
  Database& database_;
};

}  // namespace proofgate::store
