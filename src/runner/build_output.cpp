#include "runner/build_output.hpp"

#include <sys/stat.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::runner {

BuildOutputWatch::BuildOutputWatch(fs::path folder, const Project& project)
    : folder_(std::move(folder)), project_(project), before_(stamps()) {}

std::map<std::string, BuildOutputWatch::Stamp> BuildOutputWatch::stamps() const {
  std::map<std::string, Stamp> found;
  const fs::recursive_directory_iterator end;
  for (fs::recursive_directory_iterator file(folder_, fs::directory_options::skip_permission_denied); file != end;
       ++file) {
    std::string path = file->path().native().substr(folder_.native().size() + 1);
    struct stat status{};
    if (path == ".git" || project_.is_tool_cache(path)) {
      file.disable_recursion_pending();
    } else if (lstat(file->path().c_str(), &status) == 0 && (S_ISREG(status.st_mode) || S_ISLNK(status.st_mode))) {
      found.emplace(std::move(path), Stamp{status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec});
    }
  }
  return found;
}

std::map<std::string, std::string> BuildOutputWatch::written_files(const base::Deadline& deadline) const {
  std::map<std::string, std::string> hashes;
  for (const auto& [path, stamp] : stamps()) {
    if (const auto old = before_.find(path); old != before_.end() && old->second == stamp) continue;
    const fs::path file = folder_ / path;
    hashes[base::printable(path)] = is_symlink(file)
                                        ? base::sha256_hex(read_symlink(file).native())
                                        : base::to_hex(hash_file(file, base::HashAlgorithm::sha256, deadline));
  }
  return hashes;
}

}  // namespace proofgate::runner
