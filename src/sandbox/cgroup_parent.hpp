#pragma once

#include <optional>
#include <string>

#include "sandbox/limits.hpp"

namespace proofgate::sandbox {

bool write_cgroup_setting(const fs::path& file, const std::string& value);

// The version 2 group under which sandboxes get theirs, for a process that started in `own`. Version 2 gives
// controllers only to the children of a group that holds no process itself. So where `own` holds only us and our
// children, we all move to `own`/supervisor. Otherwise it is a group further up, unless that would escape a limit that
// we are under. Nothing may be a passing state: ask again for the next sandbox.
std::optional<fs::path> version2_parent(const fs::path& mount, const fs::path& own, const Limits& limits);

}  // namespace proofgate::sandbox
