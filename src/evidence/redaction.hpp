#pragma once

#include <string>
#include <string_view>

namespace proofgate::evidence {

// Replaces what looks like a credential by [REDACTED]: the profile proofrunner-secrets-v1, plus camelCase names and
// private key blocks. It takes linear time, and a second pass changes nothing.
class Redactor {
 public:
  // Takes whole lines. A private key block may span calls.
  std::string redact(std::string_view lines);

 private:
  std::string without_private_keys(std::string_view text);

  bool in_private_key_ = false;
};

std::string redact(std::string_view text);

}  // namespace proofgate::evidence
