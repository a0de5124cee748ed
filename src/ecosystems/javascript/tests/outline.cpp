#include "ecosystems/javascript/tests/outline.hpp"

#include <array>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/tests/conventions.hpp"
#include "ecosystems/javascript/tests/statements.hpp"
#include "ecosystems/javascript/tests/tampering.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using TokenKind = JsToken::Kind;

constexpr std::array k_case_words{"test", "it", "specify", "xit", "xtest", "fit"};
constexpr std::array k_group_words{"describe", "suite", "context", "xdescribe", "fdescribe"};
constexpr int k_max_group_depth = 12;

std::string part_hash(std::string_view text) { return base::sha256_hex(text).substr(0, 16); }

// `it(…)` or `it.each(…)(…)`, and nothing more: `it.skip = …` is none.
bool is_call_of_test(Tokens statement) {
  const auto is_other_sign = [&](const JsToken& token) {
    return token.depth == statement.front().depth && token.kind == TokenKind::sign &&
           !std::string_view(".();").contains(token.text);
  };
  return starts_with_test(statement) && std::ranges::none_of(statement, is_other_sign);
}

// What stands between the last pair of braces among the arguments of a group or a test.
Tokens body_of_call(Tokens statement) {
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

// Whether a step may end its test, or undo the steps before it. `head` is the test up to its body.
bool may_end_test(Tokens step, Tokens head) {
  static constexpr std::array k_ending_words{"skip", "todo", "exit", "end", "catch", "finally", "yield"};
  const auto is_callback = [&](std::size_t at) {
    const auto is_parameter = [&](const JsToken& before, const JsToken& token) {
      return token.text == step[at].text && (before.text == "(" || before.text == ",") &&
             token.depth <= head[0].depth + 2;
    };
    return (at + 1 == step.size() || step[at + 1].text != ".") &&
           std::ranges::adjacent_find(head, is_parameter) != head.end();
  };
  for (std::size_t at = 0; at < step.size(); ++at) {
    if (step[at].kind == TokenKind::word && (base::contains(k_ending_words, step[at].text) || is_callback(at)))
      return true;
  }
  return false;
}

// One statement of a test, with its assertions taken out.
struct TestStep {
  TestStep(Tokens statement, Tokens head, const Scope& scope) {
    auto rest = statement.begin();
    const auto keep_until = [&](Tokens::iterator end) {
      may_end = may_end || may_end_test({rest, end}, head);
      for (; rest != end; ++rest) {
        const bool is_member = rest != statement.begin() && (rest - 1)->text == ".";
        // A line break after `return` ends the statement.
        frame += (is_member ? std::string(rest->text) : scope.meaning_of({rest, 1})) +
                 (rest->text == "return" && rest + 1 != end && (rest + 1)->starts_line ? ";" : " ");
      }
    };
    for (const Tokens assertion : assertions_in(statement)) {
      if (may_end_test(assertion, head)) continue;
      keep_until(assertion.begin());
      assertions.push_back(fmt::format("{} {}", frame.size(), scope.meaning_of(assertion)));
      rest = assertion.end();
    }
    keep_until(statement.end());
    if (!frame.empty()) frame = part_hash(frame);
  }

  std::string frame;
  // Each with its place in the frame.
  std::vector<std::string> assertions;
  bool may_end = false;
};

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
      const bool is_group = base::contains(k_group_words, bare[0].text);
      const Tokens body = group_depth < k_max_group_depth && is_call_of_test(bare) ? body_of_call(bare) : Tokens();
      if (body.empty()) {
        outline_.parts.push_back(part_hash(scope.surroundings + scope.meaning_of(statement)));
        continue;
      }
      const Tokens head(statement.begin(), body.begin());
      const std::string frame = scope.meaning_of(head) + scope.meaning_of({body.end(), statement.end()});
      const Scope inner{.outer = &scope, .surroundings = scope.surroundings + frame};
      is_group ? add_block(body, inner, group_depth + 1) : add_test(head, body, inner);
    }
  }

 private:
  // A step's hash covers the steps before it, but for assertions and declarations, and all that may end the test.
  void add_test(Tokens head, Tokens body, Scope scope) {
    const std::vector<Tokens> statements = split_statements(body);
    for (const Tokens statement : statements) {
      for (const JsToken& name : declared_names(without_prefix_words(statement))) {
        if (name.kind != TokenKind::sign) scope.declare(name.text, "local");
      }
    }
    std::vector<TestStep> steps;
    for (const Tokens statement : statements) {
      if (steps.emplace_back(statement, head, scope).may_end) scope.surroundings += steps.back().frame;
    }
    std::string before = part_hash(scope.surroundings);
    outline_.parts.push_back(before);
    for (std::size_t at = 0; at < steps.size(); ++at) {
      const std::string hash = part_hash(before + steps[at].frame);
      for (const std::string& assertion : steps[at].assertions) outline_.parts.push_back(part_hash(hash + assertion));
      if (steps[at].frame.empty()) continue;
      outline_.parts.push_back(hash);
      if (declared_names(statements[at]).empty() || has_assignment(statements[at])) before = hash;
    }
  }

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
  const Tampering tampering = find_tampering(tokens);
  outline.tamperings = conventions().tampering.count_in(code) + tampering.with_runner + tampering.with_surroundings;
  return outline;
}

}  // namespace proofgate::ecosystems::javascript
