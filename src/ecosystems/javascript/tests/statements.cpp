#include "ecosystems/javascript/tests/statements.hpp"

#include <array>

#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/tampering.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

constexpr std::array k_variable_words{"const", "let", "var"};
constexpr std::array k_declaring_words{"function", "class", "interface", "type", "enum"};
// After these a line break ends no statement.
constexpr std::array k_operator_words{"await", "void", "typeof", "delete", "new", "in", "instanceof", "yield", "else"};

bool ends_statement(const JsToken& last, const JsToken& next) {
  if (last.text == ";") return true;
  if (!next.starts_line || (next.kind != JsToken::Kind::word && next.kind != JsToken::Kind::directive)) return false;
  if (last.kind == JsToken::Kind::sign) return std::string_view(")]}").contains(last.text);
  return !base::contains(k_operator_words, last.text) && !base::contains(k_variable_words, last.text);
}

// The first of a block, or of what is left of one.
Tokens first_statement(Tokens rest) {
  const int depth = rest.front().depth;
  std::size_t end = 1;
  while (end < rest.size() && rest[end].depth >= depth &&
         (rest[end].depth != depth || rest[end - 1].depth != depth || !ends_statement(rest[end - 1], rest[end])))
    ++end;
  return rest.first(end);
}

}  // namespace

std::string_view text_of(Tokens tokens) {
  return tokens.empty() ? std::string_view() : std::string_view(tokens.front().text.begin(), tokens.back().text.end());
}

std::vector<Tokens> split_statements(Tokens block) {
  std::vector<Tokens> statements;
  for (; !block.empty(); block = block.subspan(statements.back().size())) statements.push_back(first_statement(block));
  return statements;
}

Tokens without_prefix_words(Tokens statement) {
  while (statement.size() > 1 && base::contains(std::array{"await", "async", "export"}, statement.front().text)) {
    statement = statement.subspan(1);
  }
  return statement;
}

Tokens declared_names(Tokens statement) {
  if (statement.size() < 3) return {};
  if (statement[0].text == "exports" && statement[1].text == "[") return statement.subspan(2, 1);
  if (base::contains(k_declaring_words, statement[0].text))
    return statement.subspan(statement[1].text == "*" ? 2 : 1, 1);
  const auto at_top = [&](std::string_view signs) {
    return std::ranges::find_if(statement, [&](const JsToken& token) {
      return token.depth == statement[0].depth && token.kind == JsToken::Kind::sign && signs.contains(token.text);
    });
  };
  if (!base::contains(k_variable_words, statement[0].text) || at_top(",") != statement.end()) return {};
  return {statement.begin() + 1, at_top(":=")};
}

bool has_assignment(Tokens statement) {
  bool is_declaring = false;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    is_declaring = is_declaring || base::contains(k_variable_words, statement[at].text);
    if (is_assignment_sign(statement, at) && !std::exchange(is_declaring, false)) return true;
  }
  return false;
}

std::vector<Tokens> assertions_in(Tokens statement) {
  constexpr std::size_t k_start_tokens = 24;
  constexpr int k_max_depth = 16;
  std::vector<Tokens> assertions;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const Tokens rest = statement.subspan(at);
    if (rest[0].kind != JsToken::Kind::word || rest[0].depth > statement[0].depth + k_max_depth) continue;
    if (at > 0 && statement[at - 1].text != "{" && !ends_statement(statement[at - 1], rest[0])) continue;
    if (!conventions().assertion.occurs_in(text_of(first_statement(rest.first(std::min(rest.size(), k_start_tokens))))))
      continue;
    const Tokens assertion = first_statement(rest);
    if (has_assignment(assertion)) continue;
    assertions.push_back(assertion);
    at += assertion.size() - 1;
  }
  return assertions;
}

}  // namespace proofgate::ecosystems::javascript
