#pragma once

#include "evidence/log_record.hpp"
#include "results/test_result.hpp"

namespace proofgate::results {

// For a test runner that writes no report, and prints its results. Its memory does not grow with the output.
class PrintedResultsReader {
 public:
  virtual ~PrintedResultsReader() = default;

  // Takes a printable line. Returns what the log shows in its place, line feeds included, or nothing to show it as it
  // is.
  virtual std::optional<std::string> read_line(evidence::Stream stream, std::string_view line) = 0;
  // For when the script has ended. Returns what the log still lacks.
  virtual std::string finish() = 0;
  // Nothing unless its runner was heard.
  virtual std::optional<evidence::TestSource> source() const = 0;
  // Tests that only a summary counted.
  virtual evidence::TestCounts unnamed() const { return {}; }
};

}  // namespace proofgate::results
