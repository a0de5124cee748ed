#include "app/runs/run_changes.hpp"

namespace proofgate::app {
namespace {

using evidence::FindingCode;
using evidence::Verdict;

struct TestChange {
  FindingCode code;
  std::string_view word;
  std::string_view words;
};

constexpr TestChange set_up_change(FindingCode code) {
  return {code, "TEST SET-UP CHANGED", "The candidate runs its tests in another way, which may ask less."};
}

// The gravest first.
constexpr std::array k_test_changes{
    TestChange{FindingCode::tests_skipped, "TESTS SKIPPED",
               "The candidate skips tests that the baseline ran, so it is asked less."},
    TestChange{FindingCode::tests_removed, "TESTS REMOVED",
               "The candidate removes or moves tests that the baseline ran, so it may be asked less."},
    set_up_change(FindingCode::test_runner_changed),
    set_up_change(FindingCode::test_script_changed),
    set_up_change(FindingCode::test_config_changed),
    TestChange{
        FindingCode::tests_modified, "TESTS EDITED",
        "Tests were edited, and none was skipped or removed. They may be stronger or weaker, which a proof can tell."},
};

const TestChange* gravest_test_change(const evidence::RunChanges& changes) {
  for (const TestChange& change : k_test_changes) {
    if (std::ranges::count(changes.findings, change.code, &evidence::Finding::code) > 0) return &change;
  }
  return nullptr;
}

bool are_compatible(const RunArchive& archive, const store::Run& baseline, const store::Run& candidate) try {
  archive.compare(evidence::selector_for(baseline.id), evidence::selector_for(candidate.id));
  return true;
} catch (const evidence::IncompatibleEvidence&) {
  return false;
}

std::string candidate_has(std::string_view verb, std::int64_t count, std::string_view thing) {
  return fmt::format("The candidate {} {} {}{}.", verb, count, thing, count == 1 ? "" : "s");
}

std::int64_t passed_tests(const evidence::Report& report) {
  return evidence::signed_test_counts(report).value_or(evidence::TestCounts{}).passed;
}

ChangeSummary judge_changes(const evidence::Report& baseline, const evidence::Report& candidate,
                            const evidence::RunChanges& changes, bool is_compatible) {
  const Verdict before = evidence::standing_verdict(baseline);
  const Verdict after = evidence::standing_verdict(candidate);
  if (changes.has_regressed())
    return {"REGRESSED", Tone::bad, candidate_has("has", std::ssize(changes.newly_failed), "new failure")};
  const TestChange* change = gravest_test_change(changes);
  if (after == Verdict::fail) {
    return {before == Verdict::pass ? "REGRESSED" : "STILL FAILING", Tone::bad,
            std::string(change != nullptr ? change->words : "")};
  }
  const Standing standing = standing_of(candidate);
  if (change != nullptr) {
    // An edit that ends a failure may have hidden it.
    const bool is_harmless = change->code == FindingCode::tests_modified && is_compatible && before == Verdict::pass &&
                             standing == Standing::passed;
    return {change->word, is_harmless ? Tone::info : Tone::doubt, std::string(change->words)};
  }
  if (!is_compatible) return {"NOT COMPARABLE", Tone::doubt, "The runs differ in more than their commit."};
  if (before == Verdict::inconclusive || after == Verdict::inconclusive) return {"INCONCLUSIVE", Tone::doubt};
  if (!candidate.counts_a_passing_test())
    return {"UNTESTED", Tone::doubt, "No passing test of the candidate was counted."};
  const Tone tone = look_of(standing).tone;
  if (before == Verdict::fail) return {"FIXED", tone};
  const std::int64_t added = passed_tests(candidate) - passed_tests(baseline);
  return {"STILL PASSING", tone, added > 0 ? candidate_has("passes", added, "more test") : ""};
}

std::string verdicts_in_words(const evidence::Report& baseline, const evidence::Report& candidate) {
  const std::string_view before = base::name_of(evidence::standing_verdict(baseline));
  const std::string_view after = base::name_of(evidence::standing_verdict(candidate));
  return before == after ? fmt::format("Both verdicts are {}.", after)
                         : fmt::format("The verdict went from {} to {}.", before, after);
}

}  // namespace

evidence::RunChanges changes_between(const store::Run& baseline, const store::Run& candidate) {
  return evidence::changes_between({baseline.report, baseline.observations},
                                   {candidate.report, candidate.observations});
}

ChangeSummary summary_of_changes(const RunArchive& archive, const store::Run& baseline, const store::Run& candidate) {
  const evidence::Report& before = baseline.report.value();
  const evidence::Report& after = candidate.report.value();
  const evidence::RunChanges changes = changes_between(baseline, candidate);
  const bool is_of_one_repository =
      evidence::is_same_repository(before.subject.repository_url, after.subject.repository_url);
  // A folder may only have been renamed, so a new failure counts even then.
  if (!is_of_one_repository && !changes.has_regressed())
    return {"NOT COMPARABLE", Tone::doubt, "The runs are of different repositories.", false};
  ChangeSummary summary = judge_changes(before, after, changes, are_compatible(archive, baseline, candidate));
  summary.is_of_one_repository = is_of_one_repository;
  summary.headline = verdicts_in_words(before, after) + (summary.headline.empty() ? "" : " ") + summary.headline;
  summary.has_changed_tests = gravest_test_change(changes) != nullptr;
  return summary;
}

Json changes_json(const RunArchive& archive, const store::Run& baseline, const store::Run& candidate) {
  const ChangeSummary summary = summary_of_changes(archive, baseline, candidate);
  Json json = evidence::run_changes_json(changes_between(baseline, candidate));
  json["summary"] = {{"word", summary.word}, {"tone", base::name_of(summary.tone)}, {"headline", summary.headline}};
  json["sameRepository"] = summary.is_of_one_repository;
  json["testsChanged"] = summary.has_changed_tests;
  return json;
}

}  // namespace proofgate::app
