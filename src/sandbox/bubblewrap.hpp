#pragma once

#include <string>
#include <vector>

#include "sandbox/layout.hpp"

namespace proofgate::sandbox {

// After standard input, output and error, bubblewrap gets the seccomp filter.
constexpr int k_seccomp_descriptor = 3;

// Writes the layout's files, and the sandbox's own /etc, into the scratch file system.
void furnish(const fs::path& scratch, const Layout& layout);

// The start of the command line for every job of a sandbox.
std::vector<std::string> bubblewrap_arguments(const Layout& layout);

}  // namespace proofgate::sandbox
