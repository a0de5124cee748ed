#pragma once

#include <cstdint>

#include "base/files.hpp"

namespace proofgate::sandbox {

// For all the jobs of one sandbox together. Time is limited by the caller's deadline.
struct Limits {
  // Files that the jobs write count here too, unless the layout puts them on disk.
  std::uint64_t memory_bytes = 4 * base::k_gib;
  // Threads count.
  std::uint64_t tasks = 1024;
  std::uint64_t disk_bytes = 8 * base::k_gib;
  std::uint64_t output_bytes = 64 * base::k_mib;
};

}  // namespace proofgate::sandbox
