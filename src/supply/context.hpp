#pragma once

#include "base/cache.hpp"
#include "sandbox/sandbox.hpp"
#include "source/repository.hpp"

namespace proofgate::supply {

struct DownloadProgress {
  std::size_t done;
  std::size_t total;
  std::uint64_t bytes;
};

// What getting a runtime or dependencies may use, and where it reports.
struct Context {
  const base::Cache& cache;
  sandbox::Limits limits;
  // Host folders that no sandbox may see.
  std::vector<fs::path> secrets;
  base::Deadline deadline;
  // A line for the run's log.
  std::function<void(std::string_view)> note;
  std::function<void(const DownloadProgress&)> progress;
  source::SourceOptions source;
};

// Throws evidence::Inconclusive.
void require_downloads_fit(std::uint64_t bytes, const Context& context);

}  // namespace proofgate::supply
