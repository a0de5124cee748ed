#pragma once

#include <optional>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace proofgate::base {

// Nothing when the path is gone, or was moved away while we waited, or LOCK_NB met another holder.
std::optional<Fd> lock_path(const fs::path& path, int operation);

}  // namespace proofgate::base
