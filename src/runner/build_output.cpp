#include "runner/build_output.hpp"

#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::runner {

std::string output_hash(const fs::path& file, const base::Deadline& deadline) {
  return is_symlink(file) ? base::sha256_hex(read_symlink(file).native())
                          : base::to_hex(hash_file(file, base::HashAlgorithm::sha256, deadline));
}

BuildOutputWatch::BuildOutputWatch(fs::path folder, const ecosystems::Project& project)
    : folder_(std::move(folder)), project_(project), before_(stamps()) {}

std::map<std::string, BuildOutputWatch::Stamp> BuildOutputWatch::stamps() const {
  std::map<std::string, Stamp> found;
  constexpr int k_outside = std::numeric_limits<int>::max();
  int cache_depth = k_outside;
  const fs::recursive_directory_iterator end;
  for (fs::recursive_directory_iterator file(folder_, fs::directory_options::skip_permission_denied); file != end;
       ++file) {
    std::string path = file->path().native().substr(folder_.native().size() + 1);
    if (file.depth() <= cache_depth) cache_depth = project_.is_tool_cache(path) ? file.depth() : k_outside;
    const bool is_in_tool_cache = cache_depth != k_outside;
    struct stat status{};
    if (path == ".git" || (is_in_tool_cache && !project_.leads_to_test_runner(path))) {
      file.disable_recursion_pending();
    } else if (lstat(file->path().c_str(), &status) == 0 && (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))) {
      found.emplace(std::move(path),
                    Stamp{{status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec}, is_in_tool_cache});
    }
  }
  return found;
}

WorkChanges BuildOutputWatch::changes(const base::Deadline& deadline) const {
  WorkChanges changes;
  const auto now = stamps();
  for (const auto& [path, stamp] : before_) {
    if (!now.contains(path)) (stamp.is_in_tool_cache ? changes.of_test_runner : changes.removed).insert(path);
  }
  for (const auto& [path, stamp] : now) {
    if (const auto old = before_.find(path); old != before_.end() && old->second.state == stamp.state) continue;
    if (stamp.is_in_tool_cache) {
      changes.of_test_runner.insert(path);
      continue;
    }
    changes.written[path] = output_hash(folder_ / path, deadline);
  }
  return changes;
}

}  // namespace proofgate::runner
