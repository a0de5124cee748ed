#include "evidence/run_changes.hpp"

#include <fmt/format.h>

#include "evidence/comparison.hpp"
#include "evidence/projects.hpp"
#include "evidence/weakening.hpp"

namespace proofgate::evidence {
namespace {

bool check_ended(const ObservedRun& run, std::string_view id, Outcome outcome) {
  const Check* check = run.report ? run.report->find_check(id) : nullptr;
  return check != nullptr && check->outcome == outcome;
}

// Also under a script that ignored them.
bool has_named_failures(const ObservedRun& run) { return !run.observations.failed_tests.empty(); }

// Release 0.1.0 named most tests without their suites, and recorded no source.
bool has_short_names(const ObservedRun& run) { return has_named_failures(run) && !run.observations.test_source; }

std::string without_suites(const std::string& name) {
  static const RE2 suites(".* (?:>|›) ");
  std::string own = name;
  RE2::Replace(&own, suites, "");
  return own;
}

enum class Naming { none, own, full };

bool failed_without_names(const ObservedRun& run) {
  return check_ended(run, "test", Outcome::failed) && !has_named_failures(run);
}

std::set<Failure> failures_of(const ObservedRun& run, Naming naming) {
  std::set<Failure> failures;
  if (!run.report) return failures;
  for (const Check& check : run.report->checks) {
    if (is_project_check(check)) continue;
    if (check.outcome != Outcome::failed && (check.id != "test" || !has_named_failures(run))) continue;
    if (check.id != "test" || naming == Naming::none) {
      failures.insert({check.id});
      continue;
    }
    for (const std::string& test : run.observations.failed_tests)
      failures.insert({check.id, naming == Naming::own ? without_suites(test) : test});
  }
  return failures;
}

Naming common_naming(const ObservedRun& baseline, const ObservedRun& candidate) {
  if (failed_without_names(baseline) || failed_without_names(candidate)) return Naming::none;
  const bool both_name = has_named_failures(baseline) && has_named_failures(candidate);
  return both_name && has_short_names(baseline) != has_short_names(candidate) ? Naming::own : Naming::full;
}

void sort_failures(const ObservedRun& baseline, const ObservedRun& candidate, RunChanges& changes) {
  const Naming naming = common_naming(baseline, candidate);
  const auto before = failures_of(baseline, naming);
  const auto after = failures_of(candidate, naming);
  for (const Failure& failure : after) {
    (before.contains(failure) ? changes.failed_before : changes.newly_failed).push_back(failure);
  }
  for (const Failure& failure : before) {
    const bool ran_again = check_ended(candidate, failure.check, Outcome::passed) ||
                           check_ended(candidate, failure.check, Outcome::failed) ||
                           (failure.test && has_named_failures(candidate));
    if (ran_again && !after.contains(failure)) changes.no_longer_failed.push_back(failure);
  }
}

// Tests can be kept from running with no test file touched. A run that failed may have stopped early, though.
void note_fewer_tests(const ObservedRun& baseline, const ObservedRun& candidate, Observations& seen) {
  if (!baseline.report || !candidate.report || candidate.report->verdict != Verdict::pass) return;
  if (tests_from(*baseline.report) || tests_from(*candidate.report)) return;
  const TestCounts before = baseline.observations.tests.value_or(TestCounts{});
  const TestCounts after = candidate.observations.tests.value_or(TestCounts{});
  if (after.ran() >= before.ran()) return;
  const auto code = after.skipped > before.skipped ? FindingCode::tests_skipped : FindingCode::tests_removed;
  if (std::ranges::count(seen.findings, code, &Finding::code) > 0) return;
  seen.note(code, fmt::format("{} ran where {} did", after.ran(), before.ran()));
}

Json failures_json(const std::vector<Failure>& failures) {
  Json json = Json::array();
  for (const Failure& failure : failures)
    json.push_back({{"check", failure.check}, {"test", base::or_null(failure.test)}});
  return json;
}

}  // namespace

RunChanges changes_between(const ObservedRun& baseline, const ObservedRun& candidate) {
  const auto& before = baseline.observations.test_suite;
  const auto& after = candidate.observations.test_suite;
  RunChanges changes{.tests_compared = before && after};
  Observations seen;
  if (before && after) seen.findings = weakenings(*before, *after);
  for (const Finding& finding : new_findings(baseline.observations, candidate.observations)) seen.note(finding);
  note_fewer_tests(baseline, candidate, seen);
  changes.findings = std::move(seen.findings);
  sort_failures(baseline, candidate, changes);
  return changes;
}

Json run_changes_json(const RunChanges& changes) {
  return {{"findings", finding_codes_json(changes.findings)},
          {"regressed", changes.has_regressed()},
          {"details", finding_details_json(changes.findings)},
          {"testsCompared", changes.tests_compared},
          {"failures",
           {{"before", failures_json(changes.failed_before)},
            {"new", failures_json(changes.newly_failed)},
            {"gone", failures_json(changes.no_longer_failed)}}}};
}

}  // namespace proofgate::evidence
