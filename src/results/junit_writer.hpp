#pragma once

#include "evidence/observations.hpp"
#include "results/test_result.hpp"

namespace proofgate::results {

// JUnit XML with one suite for each run of results that share a file.
class JunitWriter {
 public:
  // Takes results as a Collection leaves them: with printable text.
  void add(const TestResult& result);
  std::string finish(std::string_view title);

 private:
  void end_suite();

  std::string text_;
  // Of the suite that is open.
  std::optional<std::string> file_;
  std::size_t suite_start_ = 0;
  evidence::TestCounts in_suite_;
  evidence::TestCounts total_;
};

}  // namespace proofgate::results
