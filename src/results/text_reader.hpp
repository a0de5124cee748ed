#pragma once

#include "results/collection.hpp"
#include "results/tap_reader.hpp"

namespace proofgate::results {

// The last resort: TAP in what a script printed, and the summaries and failed tests' names of well-known runners.
// Any test can print such lines.
class TextReader {
 public:
  TextReader() = default;
  TextReader(const TextReader&) = delete;
  TextReader& operator=(const TextReader&) = delete;

  void read_line(std::string_view line);
  // Adds nothing when there was neither a summary nor a TAP plan.
  void finish(Collection& collection);

 private:
  void read_summary(std::string_view line);
  void read_failed_test(std::string_view line);

  Collection tap_results_;
  TapReader tap_{[this](TestResult result) { tap_results_.add(std::move(result)); }};
  // Those that sum up TAP points count only where the points could not be read.
  std::optional<evidence::TestCounts> tap_summaries_;
  std::optional<evidence::TestCounts> summaries_;
  std::vector<std::string> failed_names_;
};

}  // namespace proofgate::results
