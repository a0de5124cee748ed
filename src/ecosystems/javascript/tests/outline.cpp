#include "ecosystems/javascript/tests/outline.hpp"

#include <array>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using Tokens = std::span<const JsToken>;
using TokenKind = JsToken::Kind;

constexpr std::array k_case_words{"test", "it", "specify", "xit", "xtest", "fit"};
constexpr std::array k_group_words{"describe", "suite", "context", "xdescribe", "fdescribe"};
constexpr std::array k_variable_words{"const", "let", "var"};
constexpr std::array k_declaring_words{"function", "class", "interface", "type", "enum"};
// After these a line break ends no statement.
constexpr std::array k_operator_words{"await", "void", "typeof", "delete", "new", "in", "instanceof", "yield", "else"};
constexpr int k_max_group_depth = 12;

std::string part_hash(std::string_view text) { return base::sha256_hex(text).substr(0, 16); }

std::string_view text_of(Tokens tokens) {
  return tokens.empty() ? std::string_view() : std::string_view(tokens.front().text.begin(), tokens.back().text.end());
}

bool ends_statement(const JsToken& last, const JsToken& next) {
  if (last.text == ";") return true;
  if (!next.starts_line || (next.kind != TokenKind::word && next.kind != TokenKind::directive)) return false;
  if (last.kind == TokenKind::sign) return std::string_view(")]}").contains(last.text);
  return !base::contains(k_operator_words, last.text) && !base::contains(k_variable_words, last.text);
}

std::vector<Tokens> split_statements(Tokens block) {
  std::vector<Tokens> statements;
  for (std::size_t start = 0, end = 1; end <= block.size(); ++end) {
    const int depth = block.front().depth;
    if (end < block.size() &&
        (block[end].depth != depth || block[end - 1].depth != depth || !ends_statement(block[end - 1], block[end])))
      continue;
    statements.push_back(block.subspan(start, end - start));
    start = end;
  }
  return statements;
}

Tokens without_prefix_words(Tokens statement) {
  while (statement.size() > 1 && base::contains(std::array{"await", "async", "export"}, statement.front().text)) {
    statement = statement.subspan(1);
  }
  return statement;
}

// `it(…)` or `it.each(…)(…)`, and nothing more: `it.skip = …` is none.
bool is_call_of_test(Tokens statement) {
  const auto is_other_sign = [&](const JsToken& token) {
    return token.depth == statement.front().depth && token.kind == TokenKind::sign &&
           !std::string_view(".();").contains(token.text);
  };
  return starts_with_test(statement) && std::ranges::none_of(statement, is_other_sign);
}

// What stands between the last pair of braces among a group's arguments.
Tokens body_of_group(Tokens statement) {
  const auto last_before = [&](std::size_t end, std::string_view brace) {
    while (end > 0 && (statement[end - 1].text != brace || statement[end - 1].depth != statement.front().depth + 1))
      --end;
    return end;
  };
  const std::size_t after_close = last_before(statement.size(), "}");
  const std::size_t after_open = last_before(after_close, "{");
  return after_open == 0 ? Tokens() : statement.subspan(after_open, after_close - after_open - 1);
}

// The names of one block, and what runs around its tests.
struct Scope {
  const Scope* outer;
  // A hash of all that declares each name.
  std::map<std::string_view, std::string> names;
  std::string surroundings;

  void declare(std::string_view name, std::string_view text) {
    names[name] = part_hash(names[name] + std::string(text));
  }

  std::string meaning_of(Tokens tokens) const {
    std::string meaning(text_of(tokens));
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].kind == TokenKind::sign || (at > 1 && tokens[at - 1].text == "." && tokens[at - 2].text != "."))
        continue;
      for (const Scope* scope = this; scope != nullptr; scope = scope->outer) {
        if (const auto found = scope->names.find(tokens[at].text); found != scope->names.end())
          meaning += found->second;
      }
    }
    return meaning;
  }
};

// `import … from "x"` or `const {…} = require("x")`. Each name is declared alone, so that the list may grow.
bool declare_imports(Tokens statement, Scope& scope) {
  static const RE2 form(
      R"((import\b[^'"(]+\bfrom\s*|(const|let|var)\s*\{[\w\s,:$]*\}\s*=\s*require\(\s*)['"][^'"]+['"]\s*\)?;?)");
  if (!RE2::FullMatch(text_of(statement), form)) return false;
  const auto source = std::ranges::find(statement, TokenKind::string, &JsToken::kind);
  if (source == statement.end()) return false;
  std::string item;
  for (auto token = statement.begin() + 1; token + 1 < source; ++token) {
    if (token->kind != TokenKind::word) continue;
    item += fmt::format("{} {} ", token->text, token->depth);
    if (base::contains(std::array{",", "}", "from"}, (token + 1)->text)) {
      scope.declare(token->text, std::exchange(item, "") + std::string(source->unquoted()));
    }
  }
  return true;
}

// Empty for a statement that is no plain declaration. An entry of a snapshot file declares its key.
Tokens declared_names(Tokens statement) {
  if (statement.size() < 3) return {};
  if (statement[0].text == "exports" && statement[1].text == "[") return statement.subspan(2, 1);
  if (base::contains(k_declaring_words, statement[0].text))
    return statement.subspan(statement[1].text == "*" ? 2 : 1, 1);
  const auto at_top = [&](std::string_view signs) {
    return std::ranges::find_if(statement, [&](const JsToken& token) {
      return token.depth == statement[0].depth && token.kind == TokenKind::sign && signs.contains(token.text);
    });
  };
  if (!base::contains(k_variable_words, statement[0].text) || at_top(",") != statement.end()) return {};
  return {statement.begin() + 1, at_top(":=")};
}

class Outliner {
 public:
  evidence::TestOutline take() { return std::move(outline_); }

  // Recursion ends at k_max_group_depth.
  void add_block(Tokens block, Scope scope, int group_depth) {  // NOLINT(misc-no-recursion)
    std::vector<Tokens> own_parts;
    std::vector<Tokens> around;
    for (const Tokens statement : split_statements(block)) {
      if (declare_imports(statement, scope)) continue;
      own_parts.push_back(statement);
      const Tokens bare = without_prefix_words(statement);
      const Tokens names = declared_names(bare);
      const std::string hash = names.empty() ? "" : part_hash(text_of(statement));
      for (const JsToken& name : names) {
        if (name.kind != TokenKind::sign) scope.declare(name.text, hash);
      }
      if (names.empty() && !is_call_of_test(bare)) around.push_back(statement);
    }
    for (const Tokens statement : around) scope.surroundings += scope.meaning_of(statement);
    scope.surroundings = part_hash(scope.surroundings);
    outline_.parts.push_back(scope.surroundings);

    for (const Tokens statement : own_parts) {
      const Tokens bare = without_prefix_words(statement);
      const bool is_group =
          group_depth < k_max_group_depth && base::contains(k_group_words, bare[0].text) && is_call_of_test(bare);
      const Tokens body = is_group ? body_of_group(bare) : Tokens();
      if (body.empty()) {
        outline_.parts.push_back(part_hash(scope.surroundings + scope.meaning_of(statement)));
        continue;
      }
      const std::string frame =
          scope.meaning_of({statement.begin(), body.begin()}) + scope.meaning_of({body.end(), statement.end()});
      add_block(body, {.outer = &scope, .surroundings = scope.surroundings + frame}, group_depth + 1);
    }
  }

 private:
  evidence::TestOutline outline_;
};

}  // namespace

bool starts_with_test(Tokens tokens) {
  if (tokens.size() < 3 || tokens[0].kind != TokenKind::word) return false;
  if (!base::contains(k_case_words, tokens[0].text) && !base::contains(k_group_words, tokens[0].text)) return false;
  static constexpr std::array k_modifiers{"each", "for",   "skip",    "skipIf",     "runIf",      "only",
                                          "todo", "fails", "failing", "concurrent", "sequential", "serial"};
  if (tokens[1].text == ".") return base::contains(k_modifiers, tokens[2].text);
  return tokens[1].text == "(" && (tokens[2].kind == TokenKind::string || tokens[2].kind == TokenKind::literal);
}

evidence::TestOutline outline_tests(std::string code) {
  static const RE2 windows_line_end("\r\n", RE2::Latin1);
  RE2::GlobalReplace(&code, windows_line_end, "\n");
  const std::vector<JsToken> tokens = js_tokens(code);
  Outliner outliner;
  outliner.add_block(tokens, {}, 0);
  evidence::TestOutline outline = outliner.take();
  for (Tokens rest = tokens; !rest.empty(); rest = rest.subspan(1)) {
    if (starts_with_test(rest) && base::contains(k_case_words, rest[0].text)) ++outline.cases;
  }
  outline.skips = conventions().skip.count_in(code);
  outline.focuses = conventions().focus.count_in(code);
  outline.tamperings = conventions().tampering.count_in(code);
  return outline;
}

}  // namespace proofgate::ecosystems::javascript
