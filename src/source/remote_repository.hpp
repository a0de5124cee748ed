#pragma once

#include "source/remote.hpp"
#include "source/repository.hpp"

namespace proofgate::source {

// Each commit is fetched once, without its history, into the cache.
std::unique_ptr<Repository> open_remote_repository(Remote remote, const SizeLimits& limits, const base::Cache& cache);

}  // namespace proofgate::source
