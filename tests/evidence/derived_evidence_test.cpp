#include <gmock/gmock.h>

#include "evidence/comparison.hpp"
#include "evidence/coverage.hpp"
#include "evidence/reproducibility.hpp"
#include "evidence/run_changes.hpp"
#include "support/files.hpp"

// Coverage, comparisons and reproducibility: what is worked out from reports.
namespace proofgate::evidence {
namespace {

using base::JsonReader;

const fs::path k_responses = test::shared_path("vectors/proofrunner/responses");

Json response_body(const std::string& name) {
  return base::parse_json(base::read_file(k_responses / (name + ".json"))).at("response").at("body");
}

Report report_with(Verdict verdict, const std::map<std::string, Outcome>& outcomes) {
  Report report{.subject = {.repository_url = "https://github.com/o/n"}, .verdict = verdict};
  for (const auto& [id, outcome] : outcomes) {
    report.checks.push_back({.id = id, .stage = id == "build" ? Stage::build : Stage::test, .outcome = outcome});
  }
  return report;
}

Contract contract_with(std::vector<Clause> clauses) {
  return {"https://github.com/o/n", std::string(40, 'a'), std::string(64, 'b'), "sha256:" + std::string(64, 'c'),
          std::move(clauses)};
}

TEST(RunChanges, NoticeFewerTestsWhereNoFileChanged) {
  const std::optional<Report> passed = report_with(Verdict::pass, {{"test", Outcome::passed}});
  const auto findings = [&](TestCounts after) {
    const Observations baseline{.tests = TestCounts{5, 0, 0}};
    const Observations candidate{.tests = after};
    return finding_codes_json(changes_between({passed, baseline}, {passed, candidate}).findings).dump();
  };
  EXPECT_EQ(findings({6, 0, 1}), "[]");
  EXPECT_EQ(findings({4, 0, 1}), R"(["TESTS_SKIPPED"])");
  EXPECT_EQ(findings({4, 0, 0}), R"(["TESTS_REMOVED"])");
}

TEST(RunChanges, CallNoFailureGoneThatWasNotRunAgain) {
  const std::optional<Report> failed = report_with(Verdict::fail, {{"test", Outcome::failed}});
  const std::optional<Report> unbuilt =
      report_with(Verdict::fail, {{"build", Outcome::failed}, {"test", Outcome::skipped}});
  const Observations named{.failed_tests = {"adds"}};
  const Observations nothing;
  const RunChanges changes = changes_between({failed, named}, {unbuilt, nothing});
  EXPECT_EQ(changes.newly_failed, std::vector<Failure>{{"build"}});
  EXPECT_TRUE(changes.no_longer_failed.empty());
}

TEST(RunChanges, PairAReleasesShortNamesWithFullOnesAndSeeIgnoredFailures) {
  const std::optional<Report> failed = report_with(Verdict::fail, {{"test", Outcome::failed}});
  const std::optional<Report> ignored = report_with(Verdict::inconclusive, {{"test", Outcome::inconclusive}});
  const Observations released{.failed_tests = {"adds", "sum › carries"}};
  const Observations today{.test_source = TestSource::report, .failed_tests = {"sum > adds", "sum > rounds"}};
  const RunChanges changes = changes_between({failed, released}, {ignored, today});
  EXPECT_EQ(changes.failed_before, (std::vector<Failure>{{"test", "adds"}}));
  EXPECT_EQ(changes.newly_failed, (std::vector<Failure>{{"test", "rounds"}}));
  EXPECT_EQ(changes.no_longer_failed, (std::vector<Failure>{{"test", "carries"}}));
}

TEST(Observations, OfAnOlderReleaseStillOpen) {
  const Json stored = base::parse_json(R"({"findings": [], "tests": null, "buildOutput": {}})");
  EXPECT_FALSE(read_observations(JsonReader(stored)).test_suite.has_value());
}

TEST(Coverage, MatchesTheVectors) {
  SKIP_WITHOUT(k_responses);
  for (const char* name : {"completed-pass", "completed-fail", "queued", "system-error"}) {
    const Json run = response_body(fmt::format("run-{}-contract", name));
    const JsonReader reader(run);
    const auto verdict = reader["verdict"].or_null([](const JsonReader& value) { return value.named<Verdict>(); });
    EXPECT_EQ(verification_json(read_contract(reader["verification"]["contract"]),
                                reader["report"].or_null(read_report), verdict),
              run.at("verification"))
        << name;
  }
}

TEST(Coverage, APassIsNotAcceptedWhileARequiredClauseIsUnproven) {
  const Report report = report_with(Verdict::pass, {{"build", Outcome::passed}, {"test", Outcome::skipped}});
  const auto advice = [&](const Clause& clause) {
    return verification_json(contract_with({clause}), report, report.verdict).at("decision").at("outcome");
  };
  EXPECT_EQ(advice({"a", ClauseKind::build}), "ACCEPT");
  EXPECT_EQ(advice({"a", ClauseKind::test_suite}), "HUMAN_REVIEW");
  EXPECT_EQ(advice({"a", ClauseKind::test_suite, false}), "ACCEPT");
  EXPECT_EQ(advice({"a", ClauseKind::network_during_test}), "HUMAN_REVIEW");
}

TEST(Coverage, ABrokenProhibitionAsksForARemedy) {
  Report report = report_with(Verdict::fail, {{"test", Outcome::failed}});
  report.controls = {{Control::test_network_disabled, ControlStatus::violated, "test"}};
  const Json json = verification_json(contract_with({{"a", ClauseKind::network_during_test}}), report, report.verdict);
  EXPECT_EQ(json.at("coverage").at(0).at("status"), "OBSERVED");
  EXPECT_EQ(json.at("decision").at("reasonCodes"), Json({"EXECUTION_FAILED", "PROHIBITED_CONDITION_OBSERVED"}));
}

TEST(Contracts, BrokenRulesAreRefused) {
  const Json good = contract_json(contract_with({{"a", ClauseKind::build}, {"b", ClauseKind::arbitrary_command}}));
  EXPECT_EQ(contract_json(read_contract(JsonReader(good))), good);
  const std::vector<std::pair<std::string, Json>> changes{
      {"/extra", 1},
      {"/subject/extra", 1},
      {"/criteria", Json::array()},
      {"/criteria/0/id", "b"},
      {"/criteria/0/kind", "network-during-build"},
      {"/criteria/1", {{"id", "c"}, {"kind", "build"}, {"required", true}}},
      {"/prohibitions/0/kind", "test-suite"},
      {"/prohibitions/0/enforcement", "HONOUR"}};
  for (const auto& [path, value] : changes) {
    Json bad = good;
    bad[Json::json_pointer(path)] = value;
    EXPECT_THROW(read_contract(JsonReader(bad)), base::JsonError) << path;
  }
}

TEST(Comparisons, MatchTheVectors) {
  SKIP_WITHOUT(k_responses);
  const Json contract_run = response_body("run-completed-fail-contract");
  const std::optional contract = read_contract(JsonReader(contract_run)["verification"]["contract"]);
  for (const std::string name : {"comparison-contract", "comparison-post"}) {
    const auto terms = name == "comparison-contract" ? contract : std::nullopt;
    const Json expected = response_body(name);
    const auto side = [&](const char* which) {
      const JsonReader json = JsonReader(expected)[which];
      return ComparedRun{read_selector(json["selector"]),
                         {json["receiptHash"].text(), json["receipt"].json().dump()},
                         read_report(json["receipt"]["payload"]["report"]),
                         terms};
    };
    EXPECT_EQ(comparison_json(compare(side("baseline"), side("candidate"))), expected) << name;
  }
}

TEST(Comparisons, ClassifyEachCheck) {
  using enum Outcome;
  ComparedRun before{.report =
                         report_with(Verdict::fail, {{"a", failed}, {"b", passed}, {"c", failed}, {"d", passed}})};
  ComparedRun after{.report =
                        report_with(Verdict::pass, {{"a", passed}, {"b", skipped}, {"c", skipped}, {"e", passed}})};
  after.report.artifacts = {{"dist", "00"}};
  const Comparison result = compare(before, after);
  std::vector<Change> changes;
  std::ranges::transform(result.checks, std::back_inserter(changes), &CheckChange::change);
  EXPECT_EQ(changes,
            std::vector({Change::resolved, Change::newly_bad, Change::unchanged, Change::removed, Change::added}));
  EXPECT_EQ(result.drift, std::vector({Drift::verdict, Drift::check_set, Drift::check_outcome, Drift::artifact}));
  EXPECT_TRUE(compare(after, after).drift.empty());
}

TEST(Comparisons, NameEveryMismatchInOrder) {
  const ComparedRun other{.report = {.subject = {.repository_url = "x", .skill = {"y"}}, .runtime_digest = "z"},
                          .contract = contract_with({{"a", ClauseKind::build}})};
  try {
    compare({}, other);
    FAIL() << "the runs were compared";
  } catch (const IncompatibleEvidence& error) {
    EXPECT_EQ(Json(error.reason_codes()),
              Json({"REPOSITORY_MISMATCH", "CONTRACT_MISMATCH", "SKILL_MISMATCH", "RUNTIME_MISMATCH"}));
  }
}

TEST(Reproducibility, MatchesTheVectors) {
  SKIP_WITHOUT(k_responses);
  for (const char* name : {"reproducibility-completed", "reproducibility-nondeterministic"}) {
    const Json job = response_body(name);
    const auto side = [&](const char* which) {
      const JsonReader json = JsonReader(job)["comparison"][which];
      Report report{.runtime_digest = json["runtimeImageDigest"].text(), .verdict = json["verdict"].named<Verdict>()};
      for (const auto& check : json["checks"].items()) {
        report.checks.insert(report.checks.begin(),
                             {.id = check["id"].text(), .outcome = check["outcome"].named<Outcome>()});
      }
      for (const auto& each : json["artifacts"].items())
        report.artifacts.push_back({each["id"].text(), each["sha256"].text()});
      return report;
    };
    const Reproduction result = judge_reproduction(side("baseline"), side("candidate"));
    EXPECT_EQ(result.comparison, job.at("comparison"));
    EXPECT_EQ(Json(base::name_of(result.verdict)), job.at("verdict"));
    EXPECT_EQ(base::or_null(result.reason_code), job.at("reasonCode"));
  }
}

TEST(Reproducibility, TwoPassesWithOtherOutputOrOnePassAloneProveNothing) {
  const Report first = report_with(Verdict::pass, {{"test", Outcome::passed}});
  Report second = first;
  second.duration_ms = 9;
  EXPECT_EQ(judge_reproduction(first, second).verdict, Verdict::pass);
  second.artifacts = {{"dist", "00"}};
  EXPECT_EQ(judge_reproduction(first, second).verdict, Verdict::inconclusive);
  EXPECT_EQ(judge_reproduction(first, std::nullopt).verdict, Verdict::inconclusive);
  EXPECT_EQ(judge_reproduction(first, std::nullopt).reason_code, "CHILD_RUN_UNAVAILABLE");
}

TEST(Reproducibility, NamesTheFilesThatDiffer) {
  const auto files = differing_files({.build_output = {{"same", "1"}, {"changed", "2"}, {"gone", "3"}}},
                                     {.build_output = {{"same", "1"}, {"changed", "4"}, {"new", "5"}}});
  std::vector<std::string> paths;
  std::ranges::transform(files, std::back_inserter(paths), &FileDifference::path);
  EXPECT_EQ(paths, std::vector<std::string>({"changed", "gone", "new"}));
  EXPECT_FALSE(files.at(1).candidate_sha256);
}

}  // namespace
}  // namespace proofgate::evidence
