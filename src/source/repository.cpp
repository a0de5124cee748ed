#include "source/repository.hpp"

#include "evidence/reason.hpp"
#include "source/disk_repository.hpp"
#include "source/remote_repository.hpp"

namespace proofgate::source {

std::unique_ptr<Repository> open_repository(const Location& location, const SourceOptions& options,
                                            const base::Cache& cache, const base::Deadline& deadline) {
  if (location.is_local()) return open_local_repository(location.folder, options, deadline);

  constexpr std::string_view k_github = "https://github.com";
  std::string address = options.mirror.value_or(std::string(k_github));
  while (address.ends_with('/')) address.pop_back();
  address += location.github_url.substr(k_github.size());
  const bool is_url = address.find(':') < address.find('/');
  if (is_url) return open_remote_repository(location.github_url, address, options.limits, cache);
  return open_mirrored_repository(location.github_url, fs::absolute(address), options.limits);
}

}  // namespace proofgate::source
