#pragma once

#include <string>
#include <vector>

namespace proofgate::hooks {

// A command line that a POSIX shell reads back as exactly these words.
std::string shell_line(const std::vector<std::string>& words);

}  // namespace proofgate::hooks
