#include "supply/cache_health.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "evidence/reason.hpp"

namespace proofgate::supply {

std::vector<fs::path> damaged_entries(const base::Cache& cache, base::Scrutiny scrutiny,
                                      const base::Deadline& deadline) {
  std::vector<fs::path> damaged = cache.damaged_entries(scrutiny);
  for (const fs::path& file : base::list_folder(cache.root() / k_content_store)) {
    if (std::error_code gone; !is_regular_file(file, gone)) continue;
    if (file.filename() != base::to_hex(base::hash_file(file, base::HashAlgorithm::sha512, deadline)))
      damaged.push_back(file);
  }
  return damaged;
}

void require_whole(const base::Cache::Entry& entry, const base::Cache& cache) {
  if (base::Cache::is_whole(entry)) return;
  cache.discard(entry.path);
  throw evidence::Inconclusive(evidence::Reason::runner_failure,
                               "A script failed, but one of the cached {} that it ran on was damaged. That is now "
                               "discarded: verify again.",
                               entry.path.parent_path().filename().string());
}

}  // namespace proofgate::supply
