#pragma once

#include <string>
#include <string_view>

namespace proofgate::evidence {

// Replaces secrets by [REDACTED], and leaves the words around them: known token shapes, private key blocks, passwords
// in URLs, and a value that is given to a credential's name. It takes linear time, and a second pass changes nothing.
class Redactor {
 public:
  // Takes whole lines. A private key block may span calls.
  std::string redact(std::string_view lines);

 private:
  std::string without_private_keys(std::string_view text);

  bool in_private_key_ = false;
};

std::string redact(std::string_view text);

// The part of that which the bundles' profile shares: the tokens that it lists, and passwords in URLs.
void redact_listed_shapes(std::string& text);

}  // namespace proofgate::evidence
