#pragma once

#include "source/repository.hpp"

namespace proofgate::source {

// Repositories on this machine are read where they are.

// Throws base::UsageError when the folder is not the top of a git repository.
std::unique_ptr<Repository> open_local_repository(const fs::path& folder, const SourceOptions& options,
                                                  const base::Deadline& deadline);

std::unique_ptr<Repository> open_mirrored_repository(std::string url, const fs::path& folder, const SizeLimits& limits);

}  // namespace proofgate::source
