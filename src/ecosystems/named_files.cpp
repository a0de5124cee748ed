#include "ecosystems/named_files.hpp"

#include <re2/re2.h>

#include <cctype>

#include "base/text.hpp"

namespace proofgate::ecosystems {
namespace {

bool is_path_letter(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter >= 0x80 || std::string_view("_-./*@+").contains(static_cast<char>(letter));
}

// Without the steps that lead to it, and without a slash at its end.
std::string_view end_of_path(std::string_view word) {
  while (word.starts_with('/') || word.starts_with("./") || word.starts_with("../") || word.starts_with("@/"))
    word.remove_prefix(word.find('/') + 1);
  while (word.ends_with('/')) word.remove_suffix(1);
  return word;
}

Paths paths_that_end_in(const std::multimap<std::string, std::string, std::less<>>& by_name, std::string_view end) {
  Paths found;
  const auto [first, last] = by_name.equal_range(source::file_name_of(end));
  for (auto each = first; each != last; ++each) {
    const std::string& path = each->second;
    if (path.ends_with(end) && (path.size() == end.size() || path[path.size() - end.size() - 1] == '/'))
      found.insert(path);
  }
  return found;
}

}  // namespace

std::set<std::string_view> path_words(const std::string& path, std::string_view text) {
  static const RE2 needs_no_quotes(R"(\.(sh|bash|bats|mk|cmake|in|cfg|ya?ml)$|(^|/)(CMakeLists\.txt|[^./]+)$)",
                                   RE2::Latin1);
  const bool is_unquoted = RE2::PartialMatch(path, needs_no_quotes);
  std::set<std::string_view> words;
  for (const std::string_view line : base::lines(text)) {
    const bool takes_all = is_unquoted || line.starts_with("//go:embed");
    if (!takes_all && line.find_first_of("\"'`") == std::string_view::npos) continue;
    const auto is_quote = [&](std::size_t at) {
      return at < line.size() && std::string_view("\"'`").contains(line[at]);
    };
    for (std::size_t start = 0, end = 0; start < line.size(); start = end + 1) {
      for (end = start; end < line.size() && is_path_letter(line[end]);) ++end;
      const std::string_view word = line.substr(start, end - start);
      const bool has_shape = word.find_first_of("./") != std::string_view::npos;
      const bool opens = start > 0 && is_quote(start - 1);
      const bool follows_placeholder = start > 0 && line[start - 1] == '}' && word.starts_with('/');
      const bool is_quoted = has_shape ? opens || is_quote(end) || follows_placeholder : opens && is_quote(end);
      if (!word.empty() && (takes_all || is_quoted)) words.insert(word);
    }
  }
  return words;
}

NamedFiles::NamedFiles(const Paths& files) : files_(files) {
  Paths folders;
  for (const std::string& path : files) {
    files_by_name_.emplace(source::file_name_of(path), path);
    for (std::string folder = source::folder_of(path); !folder.empty() && folders.insert(folder).second;) {
      folders_by_name_.emplace(source::file_name_of(folder), folder);
      folder = source::folder_of(folder);
    }
  }
}

Paths NamedFiles::files(std::string_view word) const {
  Paths found = paths_that_end_in(files_by_name_, end_of_path(word));
  if (!found.empty() || !word.starts_with('.')) return found;
  return paths_that_end_in(files_by_name_, std::string(end_of_path(word)) + ".json");
}

Paths NamedFiles::folders(std::string_view word, const std::string& user) const {
  const std::string_view start = end_of_path(word.substr(0, word.find('*')));
  Paths found = paths_that_end_in(folders_by_name_, start);
  if (found.empty() && !source::file_name_of(start).contains('.'))
    found = paths_that_end_in(folders_by_name_, source::folder_of(start));
  std::erase_if(found, [&](const std::string& folder) { return source::is_within(user, folder); });
  return found;
}

Paths NamedFiles::files_ending_in(std::string_view word, const std::string& user) const {
  static const RE2 ending(R"((?:\./)?\*?([._-][\w.-]*\w))", RE2::Latin1);
  std::string end;
  if (!word.contains('.') || !RE2::FullMatch(word, ending, &end)) return {};
  const std::string folder = source::folder_of(user);
  Paths found = files_in(folder);
  std::erase_if(found,
                [&](const std::string& path) { return !path.ends_with(end) || source::folder_of(path) != folder; });
  return found;
}

Paths NamedFiles::files_in(const std::string& folder) const {
  if (folder.empty()) return files_;
  // The letter after the slash.
  return {files_.lower_bound(folder + '/'), files_.lower_bound(folder + '0')};
}

}  // namespace proofgate::ecosystems
