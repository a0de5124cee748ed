#pragma once

#include "evidence/report.hpp"

namespace proofgate::app {

// What a result is worth. Lists, badges, link previews and pages show this, and judge nothing themselves.
enum class Standing {
  queued,
  running,
  passed,
  passed_without_tests,
  passed_in_part,
  passed_borrowed_tests,
  // Only release 0.1.0 signed such a PASS.
  passed_beside_failures,
  failed,
  inconclusive,
  cancelled,
  not_valid,
  // These two are of a commit, and not of one run.
  disputed,
  unverified,
};
constexpr auto enum_names(Standing) {
  return std::array{"QUEUED",
                    "RUNNING",
                    "PASS",
                    "PASS_WITHOUT_TESTS",
                    "PASS_IN_PART",
                    "PASS_WITH_BORROWED_TESTS",
                    "PASS_BESIDE_FAILURES",
                    "FAIL",
                    "INCONCLUSIVE",
                    "CANCELLED",
                    "NOT_VALID",
                    "DISPUTED",
                    "UNVERIFIED"};
}

// `good` is green.
enum class Tone { good, bad, doubt, running, waiting, skipped };
constexpr auto enum_names(Tone) { return std::array{"good", "bad", "doubt", "running", "waiting", "skipped"}; }

struct StandingLook {
  std::string_view label;
  Tone tone;
};

// Of a report whose signature has been checked.
Standing standing_of(const evidence::Report& report);
StandingLook look_of(Standing standing);
Json standing_json(Standing standing);

}  // namespace proofgate::app
