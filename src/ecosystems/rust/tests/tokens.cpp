#include "ecosystems/rust/tests/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <string>

namespace proofgate::ecosystems::rust {
namespace {

using Kind = Token::Kind;

bool is_word_byte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

std::size_t block_comment_length(std::string_view rest) {
  int depth = 0;
  for (std::size_t at = 0; at + 1 < rest.size(); ++at) {
    const std::string_view pair = rest.substr(at, 2);
    if (pair != "/*" && pair != "*/") continue;
    depth += pair == "/*" ? 1 : -1;
    ++at;
    if (depth == 0) return at + 1;
  }
  return rest.size();
}

std::size_t quoted_length(std::string_view rest) {
  std::size_t at = 1;
  while (at < rest.size() && rest[at] != rest[0]) at += rest[at] == '\\' ? 2 : 1;
  return at + 1;
}

std::size_t word_length(std::string_view rest) {
  return static_cast<std::size_t>(std::ranges::find_if_not(rest, is_word_byte) - rest.begin());
}

std::optional<Kind> comment_kind(std::string_view rest) {
  if (rest.starts_with("//!") || rest.starts_with("/*!")) return Kind::inner_doc;
  if (rest.starts_with("///") && !rest.starts_with("////")) return Kind::doc;
  if (rest.starts_with("/**") && !rest.starts_with("/***") && !rest.starts_with("/**/")) return Kind::doc;
  return std::nullopt;
}

// No kind for what is left out. The length may be past the end.
std::pair<std::optional<Kind>, std::size_t> next_token(std::string_view rest) {
  if (std::isspace(static_cast<unsigned char>(rest[0])) != 0) return {std::nullopt, 1};
  if (rest.starts_with("//")) return {comment_kind(rest), rest.find('\n')};
  if (rest.starts_with("/*")) return {comment_kind(rest), block_comment_length(rest)};
  if (rest[0] == '"') return {Kind::literal, quoted_length(rest)};
  if (rest[0] == '\'') {
    const std::size_t name = word_length(rest.substr(1));
    const bool is_lifetime = name > 0 && !rest.substr(1 + name).starts_with('\'');
    return {Kind::literal, is_lifetime ? 1 + name : quoted_length(rest)};
  }
  const std::size_t length = word_length(rest);
  if (length == 0) return {Kind::mark, 1};
  const std::string_view word = rest.substr(0, length);
  if (word != "r" && word != "br" && word != "cr") return {Kind::word, length};
  const std::size_t quote = rest.find_first_not_of('#', length);
  if (quote == std::string_view::npos || rest[quote] != '"') return {Kind::word, length};
  const std::string closing = '"' + std::string(quote - length, '#');
  return {Kind::literal, std::min(rest.find(closing, quote + 1), rest.size()) + closing.size()};
}

}  // namespace

std::vector<Token> read_tokens(std::string_view source) {
  std::vector<Token> tokens;
  std::vector<std::size_t> open;
  while (!source.empty()) {
    const auto [kind, length] = next_token(source);
    const std::string_view text = source.substr(0, length);
    source.remove_prefix(text.size());
    if (!kind) continue;
    tokens.push_back({*kind, text, tokens.size() + 1});
    if (kind != Kind::mark) continue;
    if (std::string_view("([{").contains(text)) open.push_back(tokens.size() - 1);
    if (!std::string_view(")]}").contains(text) || open.empty()) continue;
    tokens[open.back()].next = tokens.size();
    open.pop_back();
  }
  return tokens;
}

}  // namespace proofgate::ecosystems::rust
