#pragma once

#include <sys/stat.h>

namespace proofgate::cli {

// Sandboxed jobs must be able to read the caches, and what is private says so itself. Every call returns the umask that
// the user started us with.
inline mode_t replace_file_mask() {
  static const mode_t inherited = umask(022);
  return inherited;
}

}  // namespace proofgate::cli
