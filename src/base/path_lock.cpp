#include "base/path_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

namespace proofgate::base {

std::optional<Fd> lock_path(const fs::path& path, int operation) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
  if (descriptor < 0) return std::nullopt;
  Fd lock(descriptor, "lock");
  std::error_code gone;
  if (flock(lock.get(), operation) != 0 || !equivalent(path, lock.path(), gone)) return std::nullopt;
  return lock;
}

}  // namespace proofgate::base
