#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace proofgate::gate {

enum class TokenKind {
  number,
  currency,
  // Multiplies the number before it: "k", "million", "%".
  scale,
  plus,
  minus,
  times,
  divided,
  power,
  open,
  close,
  // "=", "<", "≈" and so on, in one spelling each.
  relation,
  // A relation in words that are common outside arithmetic too, such as "is".
  weak_relation,
  // Digits that people read in more than one way, such as "1,5", or that are part of a name.
  unreadable,
  word,
};

struct ClaimToken {
  TokenKind kind;
  // A part of the sentence.
  std::string_view text;
  // The plain digits of a number or a scale, the one spelling of a relation, or a word in lower case.
  std::string value;
};

// Trimmed, and without their final full stop.
std::vector<std::string_view> claim_sentences(std::string_view claim);
std::vector<ClaimToken> claim_tokens(std::string_view sentence);

}  // namespace proofgate::gate
