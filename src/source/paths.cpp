#include "source/paths.hpp"

#include "base/files.hpp"

namespace proofgate::source {

std::string path_below(std::string_view folder, std::string_view name) {
  return std::string(folder).append(folder.empty() || name.empty() ? "" : "/").append(name);
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, path.contains('/') ? path.rfind('/') : 0));
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() || (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

std::string relative_to(std::string_view path, std::string_view folder) {
  path.remove_prefix(folder.size());
  return std::string(path.substr(path.starts_with('/') ? 1 : 0));
}

std::optional<std::string> read_folder(std::string_view text) {
  std::string folder = fs::path(text).lexically_normal();
  if (folder.starts_with('/') || is_within(folder, "..") || folder.contains('\0')) return std::nullopt;
  if (folder.ends_with('/')) folder.pop_back();
  return folder == "." ? "" : folder;
}

std::string folder_text(std::string_view folder) { return std::string(folder.empty() ? "." : folder); }

}  // namespace proofgate::source
