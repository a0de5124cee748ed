#include "guard/workplace.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/program_table.hpp"
#include "source/working_tree.hpp"

namespace proofgate::guard {
namespace {

constexpr int k_max_new_files = 2000;
constexpr int k_max_walked_files = 50'000;
constexpr std::size_t k_max_path_bytes = 4096;

// `field` is STATX_BTIME or STATX_MTIME.
bool is_stamped_after(const fs::path& path, unsigned field, base::Time time) {
  struct statx status{};
  if (statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, field, &status) != 0) return false;
  const statx_timestamp& stamp = field == STATX_BTIME ? status.stx_btime : status.stx_mtime;
  return (status.stx_mask & field) != 0 &&
         std::chrono::seconds(stamp.tv_sec) + std::chrono::nanoseconds(stamp.tv_nsec) > time.time_since_epoch();
}

fs::path real_path(const fs::path& path) {
  std::error_code unreadable;
  fs::path real = fs::weakly_canonical(path, unreadable);
  if (unreadable) real = path.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

// What `find ROOT -name NAME` selects, less what only tools make.
bool add_named_below(const fs::path& root, const std::string& name, std::vector<fs::path>& found) {
  std::error_code unreadable;
  int count = 0;
  for (fs::recursive_directory_iterator each(root, unreadable), end; each != end; each.increment(unreadable)) {
    const fs::path part = each->path().filename();
    const bool is_selected = fnmatch(name.c_str(), part.c_str(), 0) == 0;
    if (is_selected) found.push_back(each->path());
    if (each->is_directory(unreadable) &&
        (is_selected || part == ".git" || shell::is_listed("generated", part.native())))
      each.disable_recursion_pending();
    if (++count > k_max_walked_files) return false;
  }
  return true;
}

}  // namespace

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return exists(symlink_status(path, unreadable));
}

bool has_part_in(std::string_view list, const fs::path& relative) {
  return std::ranges::any_of(relative, [&](const fs::path& part) { return shell::is_listed(list, part.native()); });
}

Workplace Workplace::at(const fs::path& folder, const fs::path& home, const base::Deadline& deadline) {
  const fs::path real = real_path(fs::absolute(folder));
  return {real, source::repository_around(real).value_or(real), real_path(home), deadline};
}

fs::path Workplace::locate(std::string_view path) const {
  path = path.substr(0, k_max_path_bytes);
  // `~name` is another user's home, which is no more the project than ours.
  const fs::path whole = path.starts_with('~') ? home / base::cut(path, "/").second : folder / path;
  const fs::path name = whole.filename();
  std::error_code unreadable;
  if (name.empty() || name == "." || name == ".." || is_symlink(whole, unreadable)) return real_path(whole);
  const auto [place, is_unknown] = real_folders.try_emplace(whole.parent_path());
  if (is_unknown) place->second = real_path(whole.parent_path());
  return place->second / name;
}

std::optional<std::vector<fs::path>> Workplace::matches(const fs::path& pattern) const {
  if (!shell::is_pattern(pattern.native()) || is_present(pattern)) return std::vector{pattern};
  const auto [root, name] = base::cut(pattern.native(), "/**/");
  std::vector<fs::path> found;
  glob_t list{};
  bool is_whole = true;
  if (glob(std::string(root).c_str(), GLOB_NOSORT, nullptr, &list) == 0) {
    for (const char* path : std::span(list.gl_pathv, list.gl_pathc)) {
      if (name.empty()) found.push_back(locate(path));
      if (!name.empty() && is_whole) is_whole = add_named_below(locate(path), std::string(name), found);
    }
  }
  globfree(&list);
  if (found.empty()) found.push_back(pattern);
  return is_whole ? std::optional(found) : std::nullopt;
}

bool Workplace::in_project(const fs::path& path) const {
  // An agent started in the home, or above it, has no project.
  return base::lies_within(path, project) && path != project && !base::lies_within(home, project);
}

bool Workplace::is_scratch(const fs::path& path) const {
  if (in_project(path)) return false;
  if (shell::is_listed("agent_notes", path.native())) return true;
  return std::ranges::any_of(shell::listed("scratch"), [&](std::string_view name) {
    const fs::path root = locate(name);
    if (!base::lies_within(path, root)) return false;
    if (name.starts_with('~')) return !base::lies_within(project, root);
    if (path == root) return false;
    const fs::path top = root / *path.lexically_relative(root).begin();
    const auto may_hold = [&](const fs::path& kept) {
      return fnmatch(top.c_str(), kept.c_str(), FNM_LEADING_DIR) == 0;
    };
    return !top.filename().native().starts_with('*') && !may_hold(project) && !may_hold(home);
  });
}

bool Workplace::is_new(const fs::path& path) const {
  if (!began || !is_stamped_after(path, STATX_BTIME, *began)) return false;
  std::error_code no_folder;
  int count = 0;
  // An old file may have been moved into a new folder.
  for (fs::recursive_directory_iterator each(path, no_folder), end; each != end; each.increment(no_folder)) {
    if (++count > k_max_new_files || !is_stamped_after(each->path(), STATX_BTIME, *began)) return false;
  }
  return true;
}

bool Workplace::was_written_lately(const fs::path& path) const {
  return began && is_stamped_after(path, STATX_MTIME, *began);
}

std::string Workplace::short_name(const fs::path& path) const {
  if (path == project) return ".";
  return base::lies_within(path, project) && project.has_relative_path()
             ? path.native().substr(project.native().size() + 1)
             : path.native();
}

}  // namespace proofgate::guard
