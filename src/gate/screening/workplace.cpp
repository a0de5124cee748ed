#include "gate/screening/workplace.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate {
namespace {

constexpr int k_max_new_files = 2000;

bool has_part_named(const fs::path& relative, std::string_view list) {
  return std::ranges::any_of(relative, [&](const fs::path& part) {
    return std::ranges::any_of(rules::facts(list), [&](std::string_view pattern) {
      return fnmatch(std::string(pattern).c_str(), part.c_str(), 0) == 0;
    });
  });
}

bool born_after(const fs::path& path, base::Time time) {
  struct statx status{};
  if (statx(AT_FDCWD, path.c_str(), AT_SYMLINK_NOFOLLOW, STATX_BTIME, &status) != 0) return false;
  const auto born = std::chrono::seconds(status.stx_btime.tv_sec) + std::chrono::nanoseconds(status.stx_btime.tv_nsec);
  return (status.stx_mask & STATX_BTIME) != 0 && born > time.time_since_epoch();
}

}  // namespace

Json manifest_in(const fs::path& folder) {
  try {
    return base::parse_json(base::read_file_if_present(folder / "package.json").value_or("null"),
                            base::RepeatedNames::last_wins);
  } catch (const base::Error&) {
    // The package manager cannot read it either.
    return {};
  }
}

bool is_pattern(std::string_view path) { return path.find_first_of("*?[") != std::string_view::npos; }

bool has_disposable_name(const fs::path& relative) { return has_part_named(relative, "disposable"); }

bool has_precious_name(const fs::path& relative) { return has_part_named(relative, "precious"); }

fs::path Workplace::locate(std::string_view path) const {
  fs::path whole = folder / path;
  // `~name` is another user's home, which is no more the project than ours.
  if (path.starts_with('~')) whole = home / base::cut(path, "/").second;
  std::error_code unreadable;
  fs::path real = fs::weakly_canonical(whole, unreadable);
  if (unreadable) real = whole.lexically_normal();
  return real.has_filename() ? real : real.parent_path();
}

std::vector<fs::path> Workplace::matches(const fs::path& pattern) const {
  std::vector<fs::path> found;
  glob_t list{};
  if (is_pattern(pattern.native()) && glob(pattern.c_str(), GLOB_NOSORT, nullptr, &list) == 0) {
    for (const char* path : std::span(list.gl_pathv, list.gl_pathc)) found.push_back(locate(path));
  }
  globfree(&list);
  if (found.empty()) found.push_back(pattern);
  return found;
}

bool Workplace::in_project(const fs::path& path) const {
  // An agent started in the home, or above it, has no project.
  return path != project && base::lies_within(path, project) && !base::lies_within(home, project);
}

bool Workplace::is_scratch(const fs::path& path) const {
  return std::ranges::any_of(rules::facts("scratch"), [&](std::string_view name) {
    const fs::path root = locate(name);
    if (!base::lies_within(path, root)) return false;
    if (name.starts_with('~')) return !base::lies_within(project, root);
    if (path == root) return false;
    const fs::path top = root / *path.lexically_relative(root).begin();
    const auto may_hold = [&](const fs::path& kept) {
      return fnmatch(top.c_str(), kept.c_str(), FNM_LEADING_DIR) == 0;
    };
    return top.filename() != "*" && !may_hold(project) && !may_hold(home);
  });
}

bool Workplace::is_new(const fs::path& path) const {
  const auto start = began();
  if (!start || !born_after(path, *start)) return false;
  std::error_code no_folder;
  int count = 0;
  // An old file may have been moved into a new folder.
  for (fs::recursive_directory_iterator each(path, no_folder), end; each != end; each.increment(no_folder)) {
    if (++count > k_max_new_files || !born_after(each->path(), *start)) return false;
  }
  return true;
}

}  // namespace proofgate::gate
