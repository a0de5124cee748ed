#include "shell/word.hpp"

#include <cctype>

namespace proofgate::shell {
namespace {

std::string quoted_word(const Word& word) {
  if (!word.known) return word.text;
  if (!word.text.empty() && word.text.find_first_of(" \t\r\n;&|()<>'\"\\$`#{") == std::string::npos) return word.text;
  std::string text = "'";
  for (const char letter : word.text) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return text + "'";
}

}  // namespace

Word resolved(const Word& folder, const Word& path) {
  if (path.text.starts_with('/') || path.text.starts_with('~')) return path;
  const bool known = folder.known && path.known;
  if (folder.text.empty()) return {path.text, known};
  const std::string_view relative = std::string_view(path.text).substr(path.text.starts_with("./") ? 2 : 0);
  if (relative == "." || relative.empty()) return {folder.text, known};
  return {folder.text + (folder.text.ends_with('/') ? "" : "/") + std::string(relative), known};
}

std::string joined(std::span<const Word> words) {
  std::string line;
  for (const Word& word : words) line.append(line.empty() ? "" : " ").append(word.text);
  return line;
}

std::string quoted(std::span<const Word> words) {
  std::string line;
  for (const Word& word : words) line.append(line.empty() ? "" : " ").append(quoted_word(word));
  return line;
}

bool is_pattern(std::string_view path) { return path.find_first_of("*?[") != std::string_view::npos; }

bool is_identifier(char letter) { return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0; }

}  // namespace proofgate::shell
