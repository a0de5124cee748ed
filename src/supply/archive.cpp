#include "supply/archive.hpp"

#include "base/process.hpp"
#include "evidence/reason.hpp"

namespace proofgate::supply {

void unpack_tool(const fs::path& archive, const fs::path& folder, const base::Deadline& deadline) {
  create_directory(folder);
  const auto result = base::run_process({.arguments = {"tar", "--extract", "--gzip", "--strip-components=1",
                                                       "--no-same-owner", "--no-same-permissions", "--file", archive},
                                         .directory = folder},
                                        deadline);
  if (!result.ok()) {
    throw evidence::Inconclusive(evidence::Reason::runtime_unavailable, "A tool's archive cannot be unpacked: {}",
                                 result.complaint());
  }
}

}  // namespace proofgate::supply
