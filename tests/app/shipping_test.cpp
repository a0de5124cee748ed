#include <gmock/gmock.h>

#include "app/gating/packaged_files.hpp"
#include "app/gating/project_coverage.hpp"
#include "app/projects.hpp"
#include "base/hash.hpp"

namespace proofgate::app {
namespace {

using evidence::Outcome;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

class Shipping : public testing::Test {
 protected:
  // Each objection as "deny: …" or "ask: …".
  std::vector<std::string> objections_to(const std::string& folder, bool is_package,
                                         const std::vector<evidence::Report>& reports) {
    const source::Tree tree =
        commits.commit(test::joined({test::npm_project(""), test::npm_project("web"), {{"api/pom.xml", ""}}}));
    const ProjectCoverage coverage(application,
                                   {commits.folder(), tree.commit(), commits.folder() / folder, is_package}, deadline);
    std::vector<std::string> texts;
    for (const gate::Objection& objection : coverage.objections(reports, std::identity()))
      texts.push_back((objection.proven ? "deny: " : "ask: ") + objection.text);
    return texts;
  }

  test::Commits commits;
  test::TemporaryFolder home;
  Application application{Home{home / "config.toml", home.path(), home / "cache"}};
  base::Deadline deadline{std::chrono::minutes(5)};
};

// With no projects, it is a receipt of a lone project, or of a release that knew no others.
evidence::Report pass_of(const std::vector<evidence::SignedProject>& projects) {
  evidence::Report report{
      .verdict = evidence::Verdict::pass,
      .checks = {{.id = "tests-counted", .outcome = Outcome::passed, .summary = "1 passed, 0 failed, 0 skipped"}}};
  evidence::add_projects(projects, report);
  return report;
}

TEST_F(Shipping, AReceiptWithNoListCoversTheTopAlone) {
  EXPECT_THAT(objections_to("", true, {pass_of({})}), IsEmpty());
  EXPECT_THAT(objections_to("dist", true, {pass_of({})}), IsEmpty());
  EXPECT_THAT(objections_to("api/dist", false, {pass_of({})}), ElementsAre(StartsWith("ask: This ships maven in api")));
  EXPECT_THAT(objections_to("", false, {pass_of({})}), ElementsAre(StartsWith("deny: This ships javascript in web"),
                                                                   StartsWith("ask: This ships maven in api")));
}

TEST_F(Shipping, TheNewestResultOfEachProjectCounts) {
  const auto web = [](Outcome outcome, const char* note) { return pass_of({{"javascript", "web", outcome, note}}); };
  const evidence::Report passed = web(Outcome::passed, "2 passed, 0 failed, 0 skipped");
  EXPECT_THAT(objections_to("web", true, {web(Outcome::skipped, ""), passed, web(Outcome::failed, "")}), IsEmpty());
  EXPECT_THAT(objections_to("web", true, {web(Outcome::failed, ""), passed}), ElementsAre(HasSubstr("which failed")));
  EXPECT_THAT(objections_to("web", true, {web(Outcome::passed, "No test could be counted.")}),
              ElementsAre(StartsWith("ask: No test was counted")));
}

TEST_F(Shipping, WordsAloneAskAboutEveryProjectNotRun) {
  EXPECT_THAT(objections_to_a_part(pass_of({})), IsEmpty());
  EXPECT_THAT(objections_to_a_part(pass_of({{"go", "api"}})),
              ElementsAre(testing::Field(&gate::Objection::text, HasSubstr("go in api"))));
}

TEST_F(Shipping, TheEcosystemSaysWhatAPackageShips) {
  const fs::path& top = commits.folder();
  for (const char* path :
       {"a/dist/built.js", "a/dist/extra.js", "a/lib/stray.js", "a/notes/1.txt", "a/dist/node_modules/x.js"})
    base::write_file(top / path, "1");
  const auto unverified = [&](bool is_package) {
    return unverified_files(application.host().catalog, {top, deadline}, top / "a", is_package,
                            {{"a/dist/built.js", base::sha256_hex("1")}}, deadline);
  };
  EXPECT_THAT(unverified(false), ElementsAre("a/dist/extra.js"));
  EXPECT_THAT(unverified(true), ElementsAre("a/dist/extra.js"));
  base::write_file(top / "a/package.json", R"({"files": ["dist", "lib"]})");
  EXPECT_THAT(unverified(true), ElementsAre("a/dist/extra.js", "a/lib/stray.js"));
}

}  // namespace
}  // namespace proofgate::app
