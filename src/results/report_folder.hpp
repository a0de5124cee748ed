#pragma once

#include "base/deadline.hpp"
#include "base/files.hpp"
#include "results/collection.hpp"

namespace proofgate::results {

struct ReportsRead {
  bool has_report = false;
  // For each report that is damaged: its name, and why. What came before the damage counts.
  std::vector<std::string> complaints;
};

// Reads and removes the reports that a test script left in a folder: NAME.xml (JUnit), NAME.tap and NAME.jsonl. The
// script is not trusted, so only regular files are read, and no link is followed.
ReportsRead take_reports(const fs::path& folder, Collection& collection, const base::Deadline& deadline);

}  // namespace proofgate::results
