#include "ecosystems/tree_paths.hpp"

#include <fmt/format.h>

#include "source/paths.hpp"

namespace proofgate::ecosystems {

std::optional<std::string> folder_from(const std::string& folder, const std::string& relative) {
  return relative.starts_with('/') ? std::nullopt : source::read_folder(source::path_below(folder, relative));
}

std::vector<std::string> folders_up_from(std::string folder) {
  std::vector<std::string> folders{folder};
  while (!folder.empty()) folders.push_back(folder = source::folder_of(folder));
  return folders;
}

std::string entry_glob(std::string_view entry) {
  const bool is_anchored = entry.substr(0, entry.size() - 1).contains('/');
  while (entry.starts_with("./") || entry.starts_with('/')) entry.remove_prefix(entry.find('/') + 1);
  while (entry.ends_with('/')) entry.remove_suffix(1);
  if (entry.empty() || entry == ".") return "**";
  return fmt::format("{0}{{{1},{1}/**}}", is_anchored ? "" : "**/", entry);
}

}  // namespace proofgate::ecosystems
