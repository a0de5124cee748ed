#include "shell/program_table.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <unordered_map>

#include "base/text.hpp"
#include "shell/effects.hpp"

namespace proofgate::embedded {
extern const std::string_view shell_programs;
}

namespace proofgate::shell {
namespace {

// Lines are only indexed here, since every hook call pays for it.
struct ProgramIndex {
  ProgramIndex() {
    for (const std::string_view line : base::lines(embedded::shell_programs)) {
      if (line.starts_with('#')) continue;
      const auto [names, meaning] = base::cut(line, " = ");
      for (const std::string_view item : base::split(line.starts_with('%') ? meaning : names, ',')) {
        line.starts_with('%') ? lists[names.substr(1)].push_back(base::trim(item)) : add(base::trim(item), meaning);
      }
    }
  }

  void add(std::string_view name, std::string_view meaning) {
    meanings[name] = meaning;
    for (auto end = name.find(' '); end != std::string_view::npos; end = name.find(' ', end + 1))
      meanings.try_emplace(name.substr(0, end));
  }

  std::unordered_map<std::string_view, std::string_view> meanings{2048};
  std::unordered_map<std::string_view, std::vector<std::string_view>> lists;
};

const ProgramIndex& program_index() {
  static const ProgramIndex index;
  return index;
}

std::vector<std::string_view> fields_of(std::string_view text) {
  return text.empty() ? std::vector<std::string_view>() : base::split(text, ' ');
}

}  // namespace

std::optional<ProgramEntry> find_program(std::string_view name) {
  const auto found = program_index().meanings.find(name);
  if (found == program_index().meanings.end()) return std::nullopt;
  const auto [meaning, options] = base::cut(found->second, " : ");
  const auto [reach, rest] = base::cut(meaning, " ");
  const auto [verb, words] = base::cut(rest, " ");
  return ProgramEntry{reach, verb, fields_of(words), fields_of(options)};
}

const std::vector<std::string_view>& listed(std::string_view list) { return program_index().lists.at(list); }

std::vector<std::string_view> program_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, meaning] : program_index().meanings) names.push_back(name);
  return names;
}

bool is_listed(std::string_view list, std::string_view word) {
  const std::string text(word);
  return std::ranges::any_of(listed(list), [&](std::string_view entry) {
    return entry == word || (entry.contains('*') && fnmatch(std::string(entry).c_str(), text.c_str(), 0) == 0);
  });
}

}  // namespace proofgate::shell
