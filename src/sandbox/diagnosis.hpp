#pragma once

#include <string>

#include "base/files.hpp"

namespace proofgate::sandbox {

// What to change so that this machine can isolate, judged by the kernel's settings below `sysctl_root`.
std::string isolation_remedy(const fs::path& sysctl_root = "/proc/sys");

// Ends the run as INCONCLUSIVE. Nothing ever runs without the sandbox.
[[noreturn]] void throw_unavailable(std::string_view failure);

}  // namespace proofgate::sandbox
