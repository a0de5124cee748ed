#pragma once

#include "runner/catalog.hpp"

namespace proofgate::app {

// Git-ignored files that would ship from the folder, and that are not as the verified build wrote them. Of a package,
// those that its ecosystem would pack; of any other shipment, those in the folders that the build wrote to. The tree
// must be clean. Paths are from the repository's top, as in `build_output`.
std::vector<std::string> unverified_files(const runner::Catalog& catalog, const source::WorkingTree& tree,
                                          const fs::path& folder, bool is_package,
                                          const std::map<std::string, std::string>& build_output,
                                          const base::Deadline& deadline);

}  // namespace proofgate::app
