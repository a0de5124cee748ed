#include "ecosystems/rust/tests/outline.hpp"

#include <fmt/ranges.h>

#include "base/hash.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/test_suite.hpp"

namespace proofgate::ecosystems::rust {
namespace {

std::string part_hash(std::string_view text) { return base::sha256_hex(text).substr(0, 12); }

// How many of the tokens are one statement that only asserts. None if they start something else.
std::size_t assertion_length(std::span<const std::string_view> tokens) {
  constexpr std::array<std::string_view, 6> k_leaves_test{"return", "?", "break", "continue", "exit", "let"};
  if (tokens.size() < 3 || !tokens[0].starts_with("assert") || tokens[1] != "!" || tokens[2] != "(") return 0;
  const auto end = std::ranges::find(tokens, ";");
  const std::span statement(tokens.begin(), end);
  const bool is_whole = end != tokens.end() && std::ranges::count(statement, "(") == std::ranges::count(statement, ")");
  return is_whole && std::ranges::find_first_of(statement, k_leaves_test) == statement.end() ? statement.size() + 1 : 0;
}

// Each assertion is a part of its own, with its place, so that one may be added to a test without changing it.
void add_code_parts(std::span<const std::string_view> tokens, std::vector<std::string>& parts) {
  std::string code;
  std::vector<std::string> assertions;
  while (!tokens.empty()) {
    const bool starts_statement = code.ends_with("; ") || code.ends_with("{ ") || code.ends_with("} ");
    const std::size_t length =
        starts_statement ? assertion_length(tokens.first(std::min<std::size_t>(tokens.size(), 500))) : 0;
    if (length > 0) assertions.push_back(fmt::format("{} {}", code.size(), fmt::join(tokens.first(length), " ")));
    if (length == 0) code.append(tokens[0]).push_back(' ');
    tokens = tokens.subspan(std::max<std::size_t>(length, 1));
  }
  const std::string hash = parts.emplace_back(part_hash(code));
  for (const std::string& assertion : assertions) parts.push_back(part_hash(hash + assertion));
}

// Each name that is imported is a part of its own, so a new test may import more.
void add_parts(const Item& item, std::vector<std::string>& parts) {
  if (item.name.starts_with("use ")) {
    for (const std::string_view token : item.tokens) {
      if (!std::string_view("{},:;").contains(token)) parts.push_back(part_hash(token));
    }
  } else {
    add_code_parts(item.tokens, parts);
  }
  for (const Item& inner : item.items) add_parts(inner, parts);
}

}  // namespace

evidence::TestFile test_code(const Item& item) {
  evidence::TestOutline outline = outline_of(item.text, skill());
  outline.parts.clear();
  add_parts(item, outline.parts);
  return {base::sha256_hex(fmt::format("{}", fmt::join(outline.parts, ""))), std::move(outline)};
}

void add_doc_tests(const std::string& key, std::string_view docs, evidence::TestSuite& suite) {
  static const RE2 not_run(R"(^.*\b(?:ignore|no_run)\b)", RE2::Latin1);
  const auto examples = doc_examples(docs);
  if (examples.empty()) return;
  auto& [hash, outline] = suite.tests[key];
  for (const std::string& example : examples) {
    outline.parts.push_back(part_hash(example));
    ++outline.cases;
    outline.skips += RE2::PartialMatch(example, not_run) ? 1 : 0;
  }
  hash = base::sha256_hex(fmt::format("{}", fmt::join(outline.parts, "")));
}

}  // namespace proofgate::ecosystems::rust
