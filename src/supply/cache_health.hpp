#pragma once

#include "base/cache.hpp"
#include "base/deadline.hpp"

namespace proofgate::supply {

// The kind of cache entry that is one downloaded file, named by its SHA-512 in hex.
constexpr std::string_view k_content_store = "packages";

// Of every kind. A run makes them anew when it needs them.
std::vector<fs::path> damaged_entries(const base::Cache& cache, base::Scrutiny scrutiny,
                                      const base::Deadline& deadline);

// For before a failure is laid to the commit. Discards a damaged entry, and then throws evidence::Inconclusive.
void require_whole(const base::Cache::Entry& entry, const base::Cache& cache);

}  // namespace proofgate::supply
