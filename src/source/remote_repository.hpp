#pragma once

#include "source/repository.hpp"

namespace proofgate::source {

// Reads from `address`, and signs as `url`. Each commit is fetched once, without its history, into the cache.
std::unique_ptr<Repository> open_remote_repository(std::string url, std::string address, const SizeLimits& limits,
                                                   const base::Cache& cache);

}  // namespace proofgate::source
