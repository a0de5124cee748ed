#include "ecosystems/go/mod_file.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <span>

#include "base/text.hpp"

namespace proofgate::ecosystems::go {
namespace {

std::vector<std::string> words_of_directive(std::string_view line) {
  static const RE2 next(R"re(\s*(?:"([^"]*)"|`([^`]*)`|([()]|[^\s()"`]+)))re", RE2::Latin1);
  static const RE2 before_comment(R"(((?:"[^"]*"|.)*?)\s*(?://.*)?)", RE2::Latin1);
  std::string code;
  RE2::FullMatch(line, before_comment, &code);
  std::vector<std::string> words;
  re2::StringPiece rest(code);
  for (std::string quoted, raw, bare; RE2::Consume(&rest, next, &quoted, &raw, &bare);)
    words.push_back(quoted.append(raw).append(bare));
  return words;
}

void add_directive(std::string_view verb, std::span<const std::string> words, ModFile& file) {
  if (words.empty()) return;
  if (verb == "module") file.module = words[0];
  if (verb == "go") file.go = words[0];
  if (verb == "toolchain") file.toolchain = words[0];
  if (verb == "use") file.uses.push_back(words[0]);
  if (verb == "ignore") file.ignores.push_back(words[0]);
  if (verb == "require" && words.size() == 2) file.requirements[words[0]] = words[1];
  if (const auto arrow = std::ranges::find(words, "=>"); verb == "replace" && arrow != words.end())
    file.replacements.emplace(words[0], fmt::format("{}", fmt::join(arrow + 1, words.end(), " ")));
}

}  // namespace

ModFile read_mod_file(std::string_view text) {
  ModFile file;
  std::string block;
  for (const std::string_view line : base::lines(base::without_bom(text))) {
    const std::vector<std::string> words = words_of_directive(line);
    if (words.empty()) continue;
    if (words.back() == ")") {
      block.clear();
    } else if (words.back() == "(") {
      block = words.front();
    } else {
      add_directive(block.empty() ? words.front() : block, std::span(words).subspan(block.empty() ? 1 : 0), file);
    }
  }
  return file;
}

bool is_folder_path(std::string_view target) {
  return target == "." || target == ".." || target.starts_with("./") || target.starts_with("../") ||
         target.starts_with('/');
}

}  // namespace proofgate::ecosystems::go
