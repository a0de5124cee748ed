#pragma once

#include "evidence/reason.hpp"
#include "runner/observer.hpp"

namespace proofgate::runner {

enum class CheckId { repository, sandbox, install, build, test, tests_counted, tests_from };
constexpr auto enum_names(CheckId) {
  return std::array{"repository", "sandbox", "install", "build", "test", "tests-counted", "tests-from"};
}

// A run's checks as they start and end, and the verdict that follows from them.
class Checklist {
 public:
  // Only a run that takes its tests from another commit has the last check.
  explicit Checklist(Observer& observer, const std::optional<std::string>& tests_from = std::nullopt);

  // In a run of several projects, before each. Its checks from `install` to `tests-counted` begin anew, and the report
  // has the worst of each kind.
  void begin_project(std::string label);
  void start(CheckId id);
  // Ends the check that was started last.
  void end(evidence::Outcome outcome, std::string_view summary, std::optional<int> exit_code = std::nullopt);
  // Ends the check in progress, or else the first that has not begun, as INCONCLUSIVE.
  void stop(evidence::Reason reason, std::string_view summary, std::optional<int> exit_code = std::nullopt);

  // Of the project that was run last: PASSED, FAILED or INCONCLUSIVE.
  evidence::Outcome project_outcome() const;

  // Fills in the checks, the verdict and the reason. Checks that never began are SKIPPED.
  void conclude(evidence::Report& report);

 private:
  void fold_project();

  Observer& observer_;
  std::vector<evidence::Check> checks_;
  // Those of the projects before this one, as one list.
  std::vector<evidence::Check> earlier_;
  std::string label_;
  std::size_t current_ = 0;
  std::chrono::steady_clock::time_point started_;
  std::optional<evidence::Reason> reason_;
};

}  // namespace proofgate::runner
