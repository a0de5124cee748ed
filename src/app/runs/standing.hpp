#pragma once

#include "proof/proof.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// What a result is worth. Commands, lists, badges, link previews and pages show this, and judge nothing themselves.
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
  // A proof has one of these, or one that is about no verdict.
  proven,
  proven_in_part,
  holds,
  holds_in_part,
  review,
  broken,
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
                    "UNVERIFIED",
                    "PROVEN",
                    "PROVEN_IN_PART",
                    "HOLDS",
                    "HOLDS_IN_PART",
                    "REVIEW",
                    "BROKEN"};
}

// `good` is green.
enum class Tone { good, bad, doubt, running, waiting, skipped, info };
constexpr auto enum_names(Tone) { return std::array{"good", "bad", "doubt", "running", "waiting", "skipped", "info"}; }

struct StandingLook {
  std::string_view label;
  Tone tone;
};

// None of these checks a signature.
Standing standing_of(const evidence::Report& report);
Standing standing_of(const store::Run& run);
Standing standing_of(const proof::Proof& proof);
Standing standing_without_receipt(const store::RunState& run);

StandingLook look_of(Standing standing);
Json standing_json(Standing standing);

}  // namespace proofgate::app
