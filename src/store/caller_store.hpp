#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/time.hpp"

namespace proofgate::store {

struct Token {
  // Owns what was made with the token. A later token of the same name has another.
  std::string id;
  std::string name;
  bool is_operator = false;
  base::Time created_at;
  std::optional<base::Time> revoked_at;
};

// Who may call the service, and which decisions each asked for. A token's secret is never stored, only its hash.
class CallerStore {
 public:
  virtual ~CallerStore() = default;

  // False when a token that is not revoked has the name already.
  virtual bool add_token(const Token& token, const std::string& secret_hash) = 0;
  // False when no token that is not revoked has the name.
  virtual bool revoke_token(const std::string& name) = 0;
  // Never finds a revoked one.
  virtual std::optional<Token> find_token(const std::string& secret_hash) = 0;
  // These two count revoked tokens too. Oldest first.
  virtual std::vector<Token> tokens() = 0;
  virtual bool has_tokens() = 0;

  virtual void note_decision(const std::string& decision_id, const std::string& caller) = 0;
  virtual bool asked_for(const std::string& decision_id, const std::string& caller) = 0;
};

}  // namespace proofgate::store
