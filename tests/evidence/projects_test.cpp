#include <gmock/gmock.h>

#include "evidence/projects.hpp"
#include "evidence/reproducibility.hpp"

namespace proofgate::evidence {
namespace {

TEST(SignedProjects, SurviveTheWireWithAnyFolder) {
  const std::string commit(40, 'a');
  Report report{.run_id = "00000000-0000-4000-8000-000000000001",
                .subject = {"local:name", commit, {RefType::commit, commit}, {std::string(64, 'b'), "projects"}},
                .verdict = Verdict::pass,
                .completed_at = "2026-01-02T03:04:05.678Z"};
  const std::string deep(300, 'd');
  add_projects({{"javascript", "log in here", Outcome::passed, "1 passed"}, {"go", deep + "/a"}, {"go", deep + "/b"}},
               report);
  Json json = report_json(report);
  EXPECT_EQ(json.at("contractVersion"), "1.1");
  const Report read = read_report(base::JsonReader(json));
  EXPECT_TRUE(ran_project_in(read, "log in here"));
  EXPECT_FALSE(ran_project_in(read, "."));
  EXPECT_THAT(projects_not_run(read), testing::ElementsAre("go in " + deep + "/a", "go in " + deep + "/b"));
  json["contractVersion"] = "1.0";
  EXPECT_THROW(read_report(base::JsonReader(json)), base::JsonError);
}

TEST(Repositories, OnGitHubHaveNoLetterCase) {
  EXPECT_TRUE(is_same_repository("https://github.com/Acme/Calc", "https://github.com/acme/calc"));
  EXPECT_FALSE(is_same_repository("local:Calc", "local:calc"));
}

TEST(Reproducibility, IsNotJudgedByACancelledRun) {
  const Report cancelled{.reason_code = "CANCELLED"};
  for (const Report& other : {Report{.verdict = Verdict::pass}, cancelled}) {
    const Reproduction result = judge_reproduction(other, cancelled);
    EXPECT_EQ(result.reason_code, "CHILD_RUN_UNAVAILABLE");
    EXPECT_TRUE(result.comparison.is_null());
  }
}

}  // namespace
}  // namespace proofgate::evidence
