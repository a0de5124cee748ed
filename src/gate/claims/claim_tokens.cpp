#include "gate/claims/claim_tokens.hpp"

#include <re2/re2.h>

#include <array>
#include <cctype>

#include "base/text.hpp"

namespace proofgate::gate {
namespace {

struct Spelling {
  std::string_view text;
  TokenKind kind;
  std::string_view value;
};

// The first match wins, so a longer spelling stands before its own beginning.
constexpr auto k_spellings = std::to_array<Spelling>({
    {"+", TokenKind::plus},
    {"plus", TokenKind::plus},
    {"-", TokenKind::minus},
    {"−", TokenKind::minus},
    {"minus", TokenKind::minus},
    {"**", TokenKind::power},
    {"^", TokenKind::power},
    {"*", TokenKind::times},
    {"×", TokenKind::times},
    {"·", TokenKind::times},
    {"x", TokenKind::times},
    {"times", TokenKind::times},
    {"multiplied by", TokenKind::times},
    {"/", TokenKind::divided},
    {"÷", TokenKind::divided},
    {"divided by", TokenKind::divided},
    {"(", TokenKind::open},
    {")", TokenKind::close},
    {"$", TokenKind::currency, "$"},
    {"€", TokenKind::currency, "€"},
    {"£", TokenKind::currency, "£"},
    {"¥", TokenKind::currency, "¥"},
    {"%", TokenKind::scale, "0.01"},
    {"percent", TokenKind::scale, "0.01"},
    {"k", TokenKind::scale, "1000"},
    {"thousand", TokenKind::scale, "1000"},
    {"million", TokenKind::scale, "1000000"},
    {"billion", TokenKind::scale, "1000000000"},
    {"trillion", TokenKind::scale, "1000000000000"},
    {"==", TokenKind::relation, "="},
    {"=", TokenKind::relation, "="},
    {"equals", TokenKind::relation, "="},
    {"is equal to", TokenKind::relation, "="},
    {"!=", TokenKind::relation, "≠"},
    {"≠", TokenKind::relation, "≠"},
    {"does not equal", TokenKind::relation, "≠"},
    {"<=", TokenKind::relation, "≤"},
    {"≤", TokenKind::relation, "≤"},
    {"is at most", TokenKind::relation, "≤"},
    {">=", TokenKind::relation, "≥"},
    {"≥", TokenKind::relation, "≥"},
    {"is at least", TokenKind::relation, "≥"},
    {"<", TokenKind::relation, "<"},
    {"is less than", TokenKind::relation, "<"},
    {"is smaller than", TokenKind::relation, "<"},
    {"is below", TokenKind::relation, "<"},
    {"is under", TokenKind::relation, "<"},
    {">", TokenKind::relation, ">"},
    {"is greater than", TokenKind::relation, ">"},
    {"is larger than", TokenKind::relation, ">"},
    {"is more than", TokenKind::relation, ">"},
    {"is above", TokenKind::relation, ">"},
    {"≈", TokenKind::relation, "≈"},
    {"is about", TokenKind::relation, "≈"},
    {"is approximately", TokenKind::relation, "≈"},
    {"is roughly", TokenKind::relation, "≈"},
    {"is not", TokenKind::weak_relation, "≠"},
    {"is", TokenKind::weak_relation, "="},
    {"makes", TokenKind::weak_relation, "="},
});

bool is_letter_at(std::string_view text, std::size_t index) {
  return index < text.size() && std::isalpha(static_cast<unsigned char>(text[index])) != 0;
}

const Spelling* spelling_at(std::string_view lower) {
  for (const Spelling& spelling : k_spellings) {
    if (lower.starts_with(spelling.text) && !(is_letter_at(lower, 0) && is_letter_at(lower, spelling.text.size()))) {
      return &spelling;
    }
  }
  return nullptr;
}

// `text` and `lower` are the rest of the sentence, as written and in lower case.
ClaimToken next_claim_token(std::string_view text, std::string_view lower) {
  static const RE2 digits(R"(0x\w+|\.?\d(?:[.,:'_]?\d)*(?:e[+-]?\d+)?)");
  static const RE2 plain_number(R"((?:0|[1-9]\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)");
  static const RE2 word(R"([a-z][\w']*|\C[\x80-\xbf]*)", RE2::Latin1);
  if (const Spelling* spelling = spelling_at(lower)) {
    return {spelling->kind, text.substr(0, spelling->text.size()), std::string(spelling->value)};
  }
  re2::StringPiece rest(lower);
  const bool numeric = RE2::Consume(&rest, digits);
  if (!numeric) RE2::Consume(&rest, word);
  const std::size_t length = lower.size() - rest.size();
  ClaimToken token{TokenKind::word, text.substr(0, length), std::string(lower.substr(0, length))};
  if (numeric) {
    token.kind = RE2::FullMatch(token.value, plain_number) ? TokenKind::number : TokenKind::unreadable;
    std::erase(token.value, ',');
  }
  return token;
}

}  // namespace

std::vector<std::string_view> claim_sentences(std::string_view claim) {
  static const RE2 sentence(R"((.*?)(?:\n|[.;](?:\s|$)|$))", RE2::Latin1);
  std::vector<std::string_view> sentences;
  for (re2::StringPiece rest(claim), found; !rest.empty() && RE2::Consume(&rest, sentence, &found);) {
    if (const auto text = base::trim({found.data(), found.size()}); !text.empty()) sentences.push_back(text);
  }
  return sentences;
}

std::vector<ClaimToken> claim_tokens(std::string_view sentence) {
  const std::string lower = base::ascii_lower(sentence);
  std::vector<ClaimToken> tokens;
  const auto skip_space = [&](std::size_t from) { return lower.find_first_not_of(" \t\r", from); };
  for (std::size_t at = skip_space(0); at != std::string::npos; at = skip_space(at + tokens.back().text.size())) {
    ClaimToken token = next_claim_token(sentence.substr(at), std::string_view(lower).substr(at));
    // "of" multiplies only after a percentage.
    if (token.value == "of" && !tokens.empty() && tokens.back().kind == TokenKind::scale &&
        tokens.back().value == "0.01") {
      token.kind = TokenKind::times;
    }
    tokens.push_back(std::move(token));
  }
  return tokens;
}

}  // namespace proofgate::gate
