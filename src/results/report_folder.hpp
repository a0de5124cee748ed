#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "results/collection.hpp"

namespace proofgate::results {

// What a test script left in a folder as NAME.xml (JUnit), NAME.tap or NAME.jsonl.
std::vector<fs::path> list_reports(const fs::path& folder);

// Reads and removes them. The script is not trusted, so only regular files are read, and no link is followed. Returns
// the name of each damaged one, and why; what came before the damage counts.
std::vector<std::string> take_reports(const std::vector<fs::path>& reports, Collection& collection,
                                      const base::Deadline& deadline);

}  // namespace proofgate::results
