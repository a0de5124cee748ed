#include <algorithm>
#include <array>
#include <set>

#include "base/text.hpp"
#include "gate/claims/exact_check.hpp"
#include "gate/claims/expression.hpp"

namespace proofgate::gate {
namespace {

using TokenSpan = std::span<const ClaimToken>;

// A sentence with one of these may quote an equation without asserting it, or mean another arithmetic.
constexpr auto k_hedges = std::to_array<std::string_view>(
    {"not",       "is not",  "isn't",     "never",   "if",     "whether",  "false",  "wrong", "wrongly",
     "incorrect", "mistake", "says",      "said",    "claims", "mod",      "modulo", "base",  "binary",
     "octal",     "hex",     "remainder", "integer", "float",  "floating", "?"});

enum class Truth { holds, fails, unclear };

bool is_hedge(const ClaimToken& token) { return base::contains(k_hedges, base::ascii_lower(token.text)); }

bool is_relation(const ClaimToken& token) {
  return token.kind == TokenKind::relation || token.kind == TokenKind::weak_relation;
}

bool is_within_rounding(const Quantity& left, const Quantity& right) {
  const Fraction gap = std::max(left.value - right.value, right.value - left.value);
  return gap <= right.rounding || (right.computed && gap <= left.rounding);
}

Truth equality_truth(const Quantity& left, const Quantity& right) {
  if (left.value == right.value) return Truth::holds;
  // People write "10 / 3 = 3.33" and "1 / 4 × 100 = 25%". Neither is exact, and neither is a blunder.
  const bool rounded = left.computed != right.computed && is_within_rounding(left, right);
  const Quantity as_percent{.value = left.value / Fraction("100"), .computed = true};
  const bool in_points = right.percent && !left.percent && is_within_rounding(as_percent, right);
  return rounded || in_points ? Truth::unclear : Truth::fails;
}

Truth relation_truth(const Quantity& left, std::string_view relation, const Quantity& right) {
  if (relation == "=") return equality_truth(left, right);
  if (relation == "≈")
    return left.value == right.value || is_within_rounding(left, right) ? Truth::holds : Truth::unclear;
  const auto order = left.value <=> right.value;
  const bool holds = (relation == "≠" && std::is_neq(order)) || (relation == "<" && std::is_lt(order)) ||
                     (relation == "≤" && std::is_lteq(order)) || (relation == ">" && std::is_gt(order)) ||
                     (relation == "≥" && std::is_gteq(order));
  return holds ? Truth::holds : Truth::fails;
}

std::string_view written(TokenSpan tokens) {
  return base::head({tokens.front().text.begin(), tokens.back().text.end()}, 200);
}

bool mixes_currencies(TokenSpan tokens) {
  std::set<std::string_view> currencies;
  for (const ClaimToken& token : tokens) {
    if (token.kind == TokenKind::currency) currencies.insert(token.value);
  }
  return currencies.size() > 1;
}

// In prose, "50 > 200" may name two averages and "2024-01-15 is 3" a date, so a calculation has to show itself.
bool is_plainly_arithmetic(TokenSpan tokens) {
  const auto has = [&](TokenKind kind) { return std::ranges::find(tokens, kind, &ClaimToken::kind) != tokens.end(); };
  // After a word, a leading minus subtracts from something that is not in the run.
  if (tokens.front().kind == TokenKind::minus) return false;
  return has(TokenKind::plus) || has(TokenKind::times) || has(TokenKind::power) ||
         (!has(TokenKind::weak_relation) && (has(TokenKind::minus) || has(TokenKind::divided)));
}

// Checks "A = B", or a chain such as "A = B < C". Returns whether every link was settled.
bool check_chain(TokenSpan tokens, ExactCheck& check) {
  std::vector<TokenSpan> sides;
  std::vector<Quantity> values;
  for (auto start = tokens.begin();;) {
    const auto end = std::find_if(start, tokens.end(), is_relation);
    const auto value = evaluate_expression({start, end});
    if (!value) return false;
    sides.emplace_back(start, end);
    values.push_back(*value);
    if (end == tokens.end()) break;
    start = end + 1;
  }
  if (values.size() < 2 || mixes_currencies(tokens)) return false;

  for (std::size_t link = 0; link + 1 < values.size(); ++link) {
    const Truth truth = relation_truth(values[link], sides[link].end()->value, values[link + 1]);
    if (truth == Truth::holds) continue;
    const std::size_t side = values[link].computed ? link : link + 1;
    const std::string exact =
        values[side].computed ? fmt::format(": {} is {}", written(sides[side]), values[side].value.text()) : "";
    if (truth == Truth::fails) {
      check.refuted.push_back(fmt::format("\"{}\" is false{}.", written(tokens), exact));
    } else {
      check.established.push_back(fmt::format("\"{}\" is not exact{}.", written(tokens), exact));
    }
    return truth == Truth::fails;
  }
  check.established.push_back(fmt::format("\"{}\" is correct.", written(tokens)));
  return true;
}

// Drops the label in "$12 shipping + $3 tax = $15". After a bare number, a word may be a unit, and stays.
std::vector<ClaimToken> without_price_labels(const std::vector<ClaimToken>& tokens) {
  std::vector<ClaimToken> kept;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool label = at >= 2 && at + 1 < tokens.size() && tokens[at - 2].kind == TokenKind::currency &&
                       tokens[at - 1].kind == TokenKind::number && tokens[at].kind == TokenKind::word &&
                       tokens[at].text.size() > 2 &&
                       (tokens[at + 1].kind == TokenKind::plus || tokens[at + 1].text == "=");
    if (!label) kept.push_back(tokens[at]);
  }
  return kept;
}

// What stands around a calculation in "The total is (2 + 2 = 4)".
TokenSpan without_framing(TokenSpan run) {
  while (!run.empty() && run.front().kind == TokenKind::weak_relation) run = run.subspan(1);
  const auto count = [&](TokenKind kind) { return std::ranges::count(run, kind, &ClaimToken::kind); };
  if (run.size() > 2 && run.front().kind == TokenKind::open && run.back().kind == TokenKind::close &&
      count(TokenKind::open) == 1) {
    return run.subspan(1, run.size() - 2);
  }
  return run;
}

// Touching a sign or a letter that we do not know, as in "√9", "5!" or "3m", a number may mean something else.
bool touches_unknown(TokenSpan all, TokenSpan run) {
  const auto joins = [](const ClaimToken& first, const ClaimToken& second, const ClaimToken& outer) {
    return first.text.end() == second.text.begin() && !std::string_view(",:\"`").contains(outer.text);
  };
  const ClaimToken* before = run.data() == all.data() ? nullptr : run.data() - 1;
  const ClaimToken* after = &run.back() == &all.back() ? nullptr : &run.back() + 1;
  return (before != nullptr && joins(*before, run.front(), *before)) ||
         (after != nullptr && joins(run.back(), *after, *after));
}

void check_calculations_in_prose(const std::vector<ClaimToken>& tokens, ExactCheck& check) {
  const auto is_word = [](const ClaimToken& token) { return token.kind == TokenKind::word; };
  if (std::ranges::any_of(tokens, is_hedge)) return;
  for (auto start = tokens.begin(); (start = std::find_if_not(start, tokens.end(), is_word)) != tokens.end();) {
    const TokenSpan run(start, std::find_if(start, tokens.end(), is_word));
    const TokenSpan calculation = without_framing(run);
    if (!calculation.empty() && is_plainly_arithmetic(calculation) && !touches_unknown(tokens, run)) {
      check_chain(calculation, check);
    }
    start += std::ssize(run);
  }
}

}  // namespace

bool check_arithmetic(std::string_view sentence, ExactCheck& check) {
  const std::vector<ClaimToken> tokens = claim_tokens(sentence);
  try {
    if (std::ranges::find(tokens, TokenKind::word, &ClaimToken::kind) == tokens.end())
      return check_chain(tokens, check);
    check_calculations_in_prose(without_price_labels(tokens), check);
  } catch (const NumberTooLarge&) {
    check.unproven.emplace_back("A number in the claim has more than 2,000 digits, and was not computed.");
  }
  return false;
}

}  // namespace proofgate::gate
