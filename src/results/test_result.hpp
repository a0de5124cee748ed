#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "evidence/observations.hpp"

namespace proofgate::results {

// A `todo` is skipped, a test that passed on a retry is passed, and an expected failure is whichever of the two its
// runner counts it as.
enum class Outcome { passed, failed, skipped };
constexpr auto enum_names(Outcome) { return std::array{"passed", "failed", "skipped"}; }

// Between a suite's name and what it holds.
constexpr std::string_view k_name_separator = " > ";

struct TestResult {
  // With its suites.
  std::string name;
  // From the top of the repository. Empty where the report names none.
  std::string file;
  Outcome outcome = Outcome::passed;
  std::optional<std::int64_t> duration_ms;
  // Of a failure.
  std::string message;

  bool operator==(const TestResult&) const = default;
};

using Sink = std::function<void(TestResult)>;

void count(Outcome outcome, evidence::TestCounts& counts);

// Nothing for what is no duration.
std::optional<std::int64_t> whole_milliseconds(std::optional<double> milliseconds);

}  // namespace proofgate::results
