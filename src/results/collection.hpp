#pragma once

#include <vector>

#include "evidence/observations.hpp"
#include "results/test_result.hpp"

namespace proofgate::results {

// Past this, results are counted and not listed. It leaves room in what a worker may hand in.
constexpr std::size_t k_max_listing_bytes = 24 << 20;

// One for each, in their order. Those that would share a name get their file, and then a number.
std::vector<std::string> distinct_names(const std::vector<evidence::TestFailure>& failures);

// The results of a run, in bounded memory. Whatever is added is made printable, redacted and cut to size.
class Collection {
 public:
  // In a run of several projects, before each. Its results' lines end in `"project":PLACE`, which is not signed.
  void begin_project(std::size_t place) { project_ = place; }
  void add(TestResult result);
  // Tests that only a summary counted.
  void add_counts(const evidence::TestCounts& counts) { counts_ += counts; }
  void add(const Collection& other);
  void note_source(evidence::TestSource source);

  // JSON lines, sorted by their bytes: so by file, name and outcome.
  std::string listing() const;
  // Sets the counts, their source and the failures. Without a source, nothing was counted.
  void describe(evidence::Observations& observations) const;

 private:
  evidence::TestCounts counts_;
  std::optional<evidence::TestSource> source_;
  std::optional<std::size_t> project_;
  // As they came. One string takes a fraction of the memory of as many TestResults.
  std::string lines_;
  std::size_t message_bytes_ = 0;
  std::vector<evidence::TestFailure> failures_;
};

}  // namespace proofgate::results
