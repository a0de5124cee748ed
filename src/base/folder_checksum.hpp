#pragma once

#include "base/files.hpp"

// Notices damage to a folder that should never change. It is no defence against someone who can write there.
// The checksum is kept in the folder itself, and leaves out the hidden names at its top.

namespace proofgate::base {

enum class Scrutiny {
  // Reads the files only if one's inode or change time is new, or the machine has restarted since they were last read.
  quick,
  thorough
};

void record_checksum(const fs::path& folder);
// False too for a folder that has none.
bool matches_checksum(const fs::path& folder, Scrutiny scrutiny);

}  // namespace proofgate::base
