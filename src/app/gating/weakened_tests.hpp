#pragma once

#include "app/application.hpp"

namespace proofgate::app {

// How the tests of `commit` may ask less than those of `base_commit`, from the two trees alone. Neither has to be
// supported. Throws evidence::Inconclusive for a commit that is missing, or past the limits.
std::vector<evidence::Finding> weakened_between(Application& application, const fs::path& local_repository,
                                                const std::string& base_commit, const std::string& commit,
                                                const base::Deadline& deadline);

}  // namespace proofgate::app
