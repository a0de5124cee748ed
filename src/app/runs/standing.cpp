#include "app/runs/standing.hpp"

#include "evidence/observations.hpp"
#include "evidence/projects.hpp"
#include "evidence/reason.hpp"

namespace proofgate::app {

Standing standing_of(const evidence::Report& report) {
  if (report.verdict == evidence::Verdict::fail) return Standing::failed;
  if (report.reason_code == base::name_of(evidence::Reason::cancelled)) return Standing::cancelled;
  if (report.verdict != evidence::Verdict::pass) return Standing::inconclusive;
  if (evidence::standing_verdict(report) != evidence::Verdict::pass) return Standing::passed_beside_failures;
  if (evidence::tests_from(report)) return Standing::passed_borrowed_tests;
  if (!report.counts_a_passing_test()) return Standing::passed_without_tests;
  return evidence::projects_not_run(report).empty() ? Standing::passed : Standing::passed_in_part;
}

Standing standing_of(const store::Run& run) {
  return run.report ? standing_of(*run.report) : standing_without_receipt(run);
}

Standing standing_of(const proof::Proof& proof) {
  switch (proof.verdict) {
    case proof::Verdict::proven:
      return proof.project ? Standing::proven_in_part : Standing::proven;
    case proof::Verdict::holds:
      return proof.project ? Standing::holds_in_part : Standing::holds;
    case proof::Verdict::review:
      return Standing::review;
    case proof::Verdict::broken:
      return Standing::broken;
    case proof::Verdict::inconclusive:
      break;
  }
  return proof.reason_code == base::name_of(evidence::Reason::cancelled) ? Standing::cancelled : Standing::inconclusive;
}

Standing standing_without_receipt(const store::RunState& run) {
  if (!run.is_final()) return run.status == store::RunStatus::queued ? Standing::queued : Standing::running;
  const bool was_cancelled = run.system_error && run.system_error->code == base::name_of(evidence::Reason::cancelled);
  return was_cancelled ? Standing::cancelled : Standing::inconclusive;
}

StandingLook look_of(Standing standing) {
  switch (standing) {
    case Standing::queued:
      return {"QUEUED", Tone::waiting};
    case Standing::running:
      return {"RUNNING", Tone::running};
    case Standing::passed:
      return {"PASS", Tone::good};
    case Standing::passed_without_tests:
      return {"PASS, no tests", Tone::doubt};
    case Standing::passed_in_part:
      return {"PASS, in part", Tone::doubt};
    case Standing::passed_borrowed_tests:
      return {"PASS, other tests", Tone::doubt};
    case Standing::failed:
      return {"FAIL", Tone::bad};
    case Standing::passed_beside_failures:
    case Standing::inconclusive:
      return {"INCONCLUSIVE", Tone::doubt};
    case Standing::cancelled:
      return {"CANCELLED", Tone::skipped};
    case Standing::not_valid:
      return {"NOT VALID", Tone::bad};
    case Standing::disputed:
      return {"runs disagree", Tone::doubt};
    case Standing::proven:
      return {"PROVEN", Tone::good};
    case Standing::proven_in_part:
      return {"PROVEN, in part", Tone::doubt};
    case Standing::holds:
      return {"HOLDS", Tone::good};
    case Standing::holds_in_part:
      return {"HOLDS, in part", Tone::doubt};
    case Standing::review:
      return {"REVIEW", Tone::doubt};
    case Standing::broken:
      return {"BROKEN", Tone::bad};
    case Standing::unverified:
      break;
  }
  return {"no receipt", Tone::skipped};
}

Json standing_json(Standing standing) {
  const auto [label, tone] = look_of(standing);
  return {{"code", base::name_of(standing)}, {"label", label}, {"tone", base::name_of(tone)}};
}

}  // namespace proofgate::app
