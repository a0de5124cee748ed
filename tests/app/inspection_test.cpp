#include <gmock/gmock.h>

#include "app/projects.hpp"
#include "app/runs/first_recipe.hpp"
#include "app/runs/inspection.hpp"

namespace proofgate::app {
namespace {

class Inspecting : public testing::Test {
 protected:
  Json inspected(const test::Files& files, bool only_first_version) {
    commits.commit(files);
    return inspection_json(inspect(application, {.folder = commits.folder()}, std::nullopt, deadline),
                           only_first_version);
  }

  test::Commits commits;
  test::TemporaryFolder home;
  Application application{Home{home / "config.toml", home.path(), home / "cache"}};
  base::Deadline deadline{std::chrono::minutes(5)};
};

TEST_F(Inspecting, GivesContractOneOnlyItsOwnNames) {
  test::Files shrinkwrapped = test::npm_project("");
  shrinkwrapped["npm-shrinkwrap.json"] = shrinkwrapped.at("package-lock.json");
  EXPECT_EQ(inspected(shrinkwrapped, true)["inspection"]["lockfile"], "package-lock.json");
  EXPECT_EQ(inspected(shrinkwrapped, true)["contractVersion"], "1.0");
  EXPECT_EQ(inspected(shrinkwrapped, false)["inspection"]["lockfile"], "npm-shrinkwrap.json");
  EXPECT_EQ(inspected(test::npm_project("web"), true)["reason"], "NO_SUPPORTED_SKILL");
  EXPECT_EQ(inspected(test::npm_project("web"), false)["projects"][0]["scripts"]["test"], "node --test");
}

TEST_F(Inspecting, AFirstRecipeCanBeReadBack) {
  const test::Files files =
      test::joined({test::npm_project(""), {{"pom.xml", ""}, {"it's \"C\"/Makefile", "check:\n"}}});
  commits.commit(files);
  const runner::Recipe recipe =
      runner::parse_recipe(base::read_file(write_first_recipe(application, commits.folder(), deadline).file));
  ASSERT_EQ(recipe.size(), 3);
  EXPECT_EQ(recipe[0].ecosystem, "javascript");
  EXPECT_EQ(recipe[1].ecosystem, "maven");
  EXPECT_FALSE(recipe[1].commands.has_command());
  EXPECT_EQ(recipe[2].folder, "it's \"C\"");
  EXPECT_EQ(recipe[2].commands.test, "make check");
  EXPECT_THROW(write_first_recipe(application, commits.folder(), deadline), base::UsageError);
}

}  // namespace
}  // namespace proofgate::app
