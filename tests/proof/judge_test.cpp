#include "proof/judge.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"
#include "results/collection.hpp"

namespace proofgate::proof {
namespace {

using results::distinct_names;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// A file of one letter is a script.
std::string path_of(std::string_view file) {
  return fmt::format("{}{}", file, file.size() == 1 && file != "." ? ".js" : "");
}

// "+a.js/adds -a.js/subtracts:1_is_not_2 ~b.js/later": passed, failed with a message, skipped.
RunResults ran(std::string_view tests) {
  RunResults run;
  for (const std::string_view test : base::split(tests, ' ')) {
    if (test.empty()) continue;
    const auto [place, message] = base::cut(test.substr(1), ":");
    const auto [file, name] = base::cut(place, "/");
    const auto outcome = static_cast<results::Outcome>(std::string_view("+-~").find(test[0]));
    run.add({name == file ? path_of(name) : std::string(name), path_of(file), outcome, {}, std::string(message)});
    if (outcome == results::Outcome::failed) run.ending = Ending::failed;
  }
  run.observations.test_suite.emplace();
  return run;
}

RunResults ended(Ending ending, std::string_view tests = "") {
  RunResults run = ran(tests);
  run.ending = ending;
  run.summary = "It complained.";
  return run;
}

RunResults counted(std::int64_t passed, std::int64_t failed, std::string_view named = "") {
  RunResults run = ended(failed > 0 ? Ending::failed : Ending::passed, named);
  run.observations.tests = {passed, failed};
  return run;
}

// What each side gives, run after run. The last one is repeated.
struct World {
  std::vector<RunResults> base, change, old_tests, new_tests;
  Files changed_tests;
  Files changed_code{"code.js"};
  std::vector<RunWanted> asked;

  Judgement judged() {
    Files changed = changed_code;
    for (const std::string& file : changed_tests) {
      const std::string path = path_of(file);
      changed.insert(path);
      base.front().observations.test_suite->tests[path].hash = "old";
      change.front().observations.test_suite->tests[path].hash = "new";
    }
    return judge([this](const RunWanted& wanted) { return give(wanted); }, {changed});
  }

  RunResults give(const RunWanted& wanted) {
    const auto& runs = *std::array{&base, &change, &old_tests, &new_tests}.at(static_cast<std::size_t>(wanted.side));
    const std::size_t before = std::ranges::count(asked, wanted.side, &RunWanted::side);
    asked.push_back(wanted);
    RunResults run = runs.at(std::min(before, runs.size() - 1));
    run.observations.test_suite = runs.front().observations.test_suite;
    if (!wanted.files.empty())
      std::erase_if(run.tests, [&](const auto& test) { return !wanted.files.contains(test.first.file); });
    run.complete();
    return run;
  }
};

// The verdict, and the names on its own list.
std::string outcome_of(World world) {
  const Judgement judgement = world.judged();
  std::string text(base::name_of(judgement.verdict));
  for (const Tests* tests : {&judgement.broken, &judgement.disputed, &judgement.proving}) {
    for (const std::string& name : distinct_names(*tests)) text += " " + name;
  }
  return judgement.reason_code.empty() ? text : text + " " + judgement.reason_code;
}

TEST(Judge, RunsEachCommitOnceForCodeThatBreaksNothing) {
  World world{{ran("+a/x -a/y")}, {ran("+a/x -a/y")}};
  const Judgement judgement = world.judged();
  EXPECT_EQ(summary_of(judgement), "HOLDS. 1 test passes, and none tells the change from the base. 1 failed before.");
  EXPECT_EQ(world.asked.size(), 2U);
}

TEST(Judge, SelectsTheChangedFilesOnTheBaseAndEveryOldTestOnTheChange) {
  World world{{ran("+a/x +b/y")}, {ran("+a/x +b/y +b/z")}, {ran("+a/x +b/y")}, {ran("+a/x +b/y -b/z")}, {"b"}};
  EXPECT_EQ(summary_of(world.judged()), "PROVEN. 1 test fails without the change; 2 still pass.");
  std::vector<std::string> asked;
  asked.reserve(world.asked.size());
  for (const RunWanted& run : world.asked)
    asked.push_back(fmt::format("{} {}", base::name_of(run.side), run.files.size()));
  EXPECT_THAT(asked, ElementsAre("change 0", "base 0", "change-under-base-tests 0", "base-under-change-tests 1",
                                 "base-under-change-tests 1", "change 1"));
}

TEST(Judge, CrossesNothingWhenOnlyTestsChanged) {
  EXPECT_EQ(outcome_of({{ran("+a/x")}, {ran("+a/x +a/y")}, {}, {}, {"a"}, {}}), "HOLDS");
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ran("+a/x ~a/y")}, {}, {}, {"a"}, {}}), "REVIEW y");
}

TEST(Judge, BlamesWhatPassedBeforeOrIsNew) {
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ran("-a/x -a/y")}}), "BROKEN x");
  EXPECT_EQ(outcome_of({{ran("+a/x")}, {ran("+a/x -a/y")}, {}, {}, {"a"}}), "BROKEN y");
  EXPECT_EQ(outcome_of({{ran("+a/x")}, {ended(Ending::unbuilt)}}), "BROKEN (the build)");
  EXPECT_EQ(outcome_of({{ran("+a/x +b/y -c/z")}, {ran("-a/a +b/y -c/z")}}), "BROKEN a.js x");
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ended(Ending::failed)}}), "BROKEN (the test script)");
}

TEST(Judge, TellsTestsOfOneNameApart) {
  EXPECT_EQ(outcome_of({{ran("+a/x -b/x")}, {ran("-a/x +b/x")}}), "BROKEN x");
  EXPECT_EQ(outcome_of({{ran("+a/x -a/x")}, {ran("-a/x -a/x")}}), "BROKEN x");
  EXPECT_EQ(outcome_of({{ran("+a/x +a/x")}, {ran("+a/x")}}), "REVIEW x");
}

TEST(Judge, FollowsAFailingTestThatWasMovedOrRenamed) {
  const RunResults before = ran("+a/x -a/y:no");
  for (const char* after : {"+a/x -b/y:no", "+a/x -a/z:no"})
    EXPECT_EQ(outcome_of({{before}, {ran(after)}, {before}, {ran(after)}, {"a", "b"}}), "HOLDS") << after;
  EXPECT_EQ(outcome_of({{before}, {ran("+a/x -a/z:other")}, {}, {}, {"a"}}), "BROKEN z");
}

TEST(Judge, DisputesOnlyOldTestsThatTheChangeFails) {
  EXPECT_EQ(outcome_of({{ran("+a/x +a/y")}, {ran("+a/x")}, {ran("+a/x -a/y")}, {}, {"a"}}), "REVIEW y");
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ran("+a/x +a/y")}, {ran("+a/x -a/y")}, {}, {"a"}}), "REVIEW y");
  EXPECT_EQ(outcome_of({{ran("+a/x +b/y")}, {ran("+a/x +b/y")}, {ended(Ending::unbuilt)}, {}, {"b"}}), "REVIEW y");
  World removal{{ran("+a/x +a/y")}, {ran("+a/x")}, {ran("+a/x +a/y")}, {ran("+a/x")}, {"a"}};
  const Judgement judgement = removal.judged();
  EXPECT_EQ(judgement.verdict, Verdict::holds);
  EXPECT_THAT(judgement.notes, ElementsAre(HasSubstr("removes or skips 1")));
}

TEST(Judge, MissesTestsThatVanishButNotNamesThatCodeMakesUp) {
  EXPECT_EQ(outcome_of({{ran("+a/x +b/y")}, {ran("+a/a +b/y")}}), "REVIEW x");
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ran("+a/x")}}), "REVIEW y");
  EXPECT_EQ(outcome_of({{ran("+a/x")}, {ran("")}}), "REVIEW x");
  EXPECT_EQ(outcome_of({{ran("+a/x +a/y")}, {ran("+a/x ~a/y +a/z")}}), "REVIEW y");
  EXPECT_EQ(outcome_of({{ran("+a/line_3")}, {ran("+a/line_4")}}), "HOLDS");
}

TEST(Judge, TakesABaseThatCannotLoadTheNewTestsAsFailingThem) {
  const RunResults before = ran("+a/x +b/y");
  const RunResults after = ran("+a/x +b/y +b/z");
  for (const RunResults& crossed : {ran("+a/x -b/b"), ended(Ending::unbuilt), ended(Ending::failed)})
    EXPECT_EQ(outcome_of({{before}, {after}, {before}, {crossed}, {"b"}}), "PROVEN z");
  EXPECT_EQ(outcome_of({{before}, {before}, {before}, {ended(Ending::unbuilt)}, {"b"}}), "PROVEN y");
  EXPECT_EQ(outcome_of({{ran("+a.go/x")}, {ran("+a.go/x +b.go/y")}, {ran("+a.go/x")}, {ran("-./package")}, {"b.go"}}),
            "PROVEN y");
  EXPECT_EQ(outcome_of({{ended(Ending::unbuilt)}, {ran("+a/x -a/y")}}), "PROVEN x");
  EXPECT_EQ(outcome_of({{ended(Ending::unbuilt)}, {ended(Ending::unbuilt)}}), "INCONCLUSIVE NO_TESTS_RAN");
}

TEST(Judge, ProvesNothingByAMissingPackageOrAnotherRunner) {
  const auto with_package = [](const RunResults& crossed) {
    World world{{ran("+a.js/x")}, {ran("+a.js/x +b.js/y")}, {ran("+a.js/x")}, {crossed}, {"b.js"}};
    world.change.front().observations.conditions.dependencies = {.packages = {"Fast-Check@3.0.0"}};
    return outcome_of(world);
  };
  EXPECT_EQ(with_package(ran("+a.js/x -b.js/b.js:no_module,fast_check")), "HOLDS");
  EXPECT_EQ(with_package(ran("+a.js/x -b.js/b.js:no_module,fc")), "HOLDS");
  EXPECT_EQ(with_package(ran("+a.js/x -b.js/b.js:no_module,code")), "PROVEN y");
  EXPECT_EQ(with_package(ran("+a.js/x -b.js/y:wrong")), "PROVEN y");
  for (const auto& [origin, expected] :
       {std::pair{"2.0.0", "HOLDS"}, {"1.0.0 \"file:mine\"", "REVIEW (the test runner)"}}) {
    World world{{ran("+a/x")}, {ran("+a/x +a/y")}, {ran("+a/x")}, {ran("+a/x -a/y")}, {"a"}};
    world.base.front().observations.test_suite->runners["mocha"] = "1.0.0";
    world.change.front().observations.test_suite->runners["mocha"] = origin;
    EXPECT_EQ(outcome_of(world), expected);
  }
}

TEST(Judge, ReadsAnExitCodeThatNoTestAccountsFor) {
  const RunResults good = ran("+a/x");
  RunResults complaining = ended(Ending::failed, "+a/x");
  EXPECT_EQ(outcome_of({{good}, {complaining}}), "BROKEN (the test script)");
  EXPECT_EQ(outcome_of({{complaining}, {complaining}}), "HOLDS");
  EXPECT_EQ(outcome_of({{ended(Ending::failed)}, {good}}), "HOLDS");
  EXPECT_EQ(outcome_of({{good}, {good}, {complaining}, {}, {"a"}}), "REVIEW (the test script)");
  World adding{{good}, {ran("+a/x +b/y")}, {complaining}, {ran("+a/x +b/y")}};
  adding.change.front().observations.test_suite->tests["b.js"].hash = "new";
  EXPECT_EQ(outcome_of(adding), "HOLDS");
  complaining.observations.note(evidence::FindingCode::coverage_too_low);
  EXPECT_EQ(outcome_of({{good}, {good}, {complaining}, {complaining}, {"a"}}), "HOLDS");
}

TEST(Judge, DoesNotBlameATestThatTheBaseNeverReached) {
  EXPECT_EQ(outcome_of({{ran("+a/x -a/y")}, {ran("+a/x +a/y -a/z")}}), "INCONCLUSIVE BASE_STOPPED_EARLY");
  EXPECT_EQ(outcome_of({{ran("+a/x -b/b")}, {ran("+a/x +b/y -b/z")}}), "PROVEN y");
}

TEST(Judge, GoesByCountsWhereTestsHaveNoNames) {
  EXPECT_EQ(outcome_of({{counted(3, 0)}, {counted(3, 0)}}), "HOLDS");
  EXPECT_EQ(outcome_of({{counted(3, 0)}, {counted(2, 1, "-/x")}}), "BROKEN x");
  EXPECT_EQ(outcome_of({{counted(2, 1, "-/x")}, {counted(2, 1, "-/y")}}), "BROKEN y");
  EXPECT_EQ(outcome_of({{counted(2, 1, "-/x")}, {counted(3, 0)}}), "PROVEN x");
  EXPECT_THAT(outcome_of({{counted(3, 0)}, {counted(2, 0)}}), testing::StartsWith("REVIEW"));
  EXPECT_EQ(outcome_of({{counted(2, 1)}, {counted(2, 1)}}), "INCONCLUSIVE FAILURES_UNNAMED");
  EXPECT_EQ(outcome_of({{ran("")}, {ran("")}}), "INCONCLUSIVE NO_TESTS_RAN");
}

TEST(Judge, LetsAFlakyTestProveAndBreakNothing) {
  const RunResults passes = ran("+a/x +b/y");
  const RunResults fails = ran("+a/x -b/y");
  for (World world : {World{{passes}, {fails, passes}}, World{{fails, passes}, {passes}},
                      World{{fails}, {passes, fails}}, World{{passes}, {passes}, {fails, passes}, {passes}, {"b"}}}) {
    const Judgement judgement = world.judged();
    EXPECT_EQ(judgement.verdict, Verdict::holds);
    EXPECT_THAT(distinct_names(judgement.flaky), ElementsAre("y"));
    EXPECT_THAT(judgement.failing_before, IsEmpty());
  }
  // It passes only when it is run alone.
  EXPECT_EQ(outcome_of({{passes}, {fails, passes, fails}}), "BROKEN y");
}

TEST(Judge, StopsWithARunThatShowsNothing) {
  RunResults stopped = ended(Ending::stopped);
  stopped.reason_code = "TIMEOUT";
  const RunResults good = ran("+a/x");
  for (const World& world :
       {World{{stopped}, {good}}, World{{good}, {stopped}}, World{{good}, {ran("-a/x"), stopped}},
        World{{good}, {good}, {stopped}, {}, {"a"}}, World{{good}, {good}, {good}, {stopped}, {"a"}}})
    EXPECT_EQ(outcome_of(world), "INCONCLUSIVE TIMEOUT");
}

// Each test has an old and a new form, each of which is absent, or has an outcome on the old code and one on the new.
TEST(Judge, FollowsTheTableForAnySuite) {
  EXPECT_TRUE(rc::check([] {
    const auto form =
        rc::gen::weightedElement<std::string>({{8, "++"}, {2, "-+"}, {1, "+-"}, {1, "--"}, {1, "~~"}, {2, "  "}});
    std::array<std::string, 4> sides;
    Files changed_tests;
    std::set<std::string> broken;
    std::set<std::string> disputed;
    std::set<std::string> proving;
    for (int number = *rc::gen::inRange(1, 7); number > 0; --number) {
      const std::string old_form = *form;
      const std::string new_form = *rc::gen::arbitrary<bool>() ? old_form : *form;
      const std::string name = fmt::format("t{}", number);
      const std::string file = *rc::gen::element<std::string>("a", "b", "c");
      if (old_form != new_form) changed_tests.insert(file);
      const std::array marks{old_form[0], new_form[1], old_form[1], new_form[0]};
      for (std::size_t side = 0; side < marks.size(); ++side) {
        if (marks.at(side) != ' ') sides.at(side) += fmt::format("{0}{1}/{2}:{2} ", marks.at(side), file, name);
      }
      if (new_form[1] == '-' && old_form[0] != '-') broken.insert(name);
      if (old_form[1] == '-' && new_form[1] != '-') disputed.insert(name);
      if (new_form == "-+") proving.insert(name);
    }
    const auto [verdict, names] = !broken.empty()     ? std::pair{"BROKEN", broken}
                                  : !disputed.empty() ? std::pair{"REVIEW", disputed}
                                  : sides[1].find_first_of("+-") == std::string::npos
                                      ? std::pair{"INCONCLUSIVE", std::set<std::string>()}
                                      : std::pair{proving.empty() ? "HOLDS" : "PROVEN", proving};
    const Judgement judgement =
        World{{ran(sides[0])}, {ran(sides[1])}, {ran(sides[2])}, {ran(sides[3])}, changed_tests}.judged();
    RC_ASSERT(std::string(base::name_of(judgement.verdict)) == verdict);
    std::set<std::string> listed;
    for (const Tests* tests : {&judgement.broken, &judgement.disputed, &judgement.proving}) {
      for (const evidence::TestFailure& test : *tests) listed.insert(test.name);
    }
    RC_ASSERT(listed == names);
    RC_ASSERT(judgement.flaky.empty());
  }));
}

TEST(Combination, KeepsTheWorstVerdictThatIsTheChanges) {
  const Judgement proven{.verdict = Verdict::proven, .proving = {{"x"}}};
  const Judgement undecided{.reason_code = "TIMEOUT", .reason = "Too slow."};
  EXPECT_EQ(combine({{"api", true, false, proven}, {"web", true, false, undecided}}).reason, "In web: Too slow.");
  const Judgement whole = combine({{"api", true, false, proven}, {"web", false, false, undecided}});
  EXPECT_EQ(whole.verdict, Verdict::proven);
  EXPECT_THAT(whole.notes, ElementsAre("In web: Too slow."));
  EXPECT_EQ(combine({{".", false, true, undecided}}).verdict, Verdict::inconclusive);
}

}  // namespace
}  // namespace proofgate::proof
