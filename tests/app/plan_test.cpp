#include <gmock/gmock.h>

#include "app/ecosystems.hpp"
#include "app/projects.hpp"
#include "runner/plan.hpp"

namespace proofgate::app {
namespace {

using test::Files;
using test::joined;
using test::npm_project;
using testing::ElementsAre;
using testing::HasSubstr;

// The runner's plan, with the real ecosystems.
class Plans : public testing::Test {
 protected:
  // Those to run, then the others in brackets.
  std::vector<std::string> planned(const Files& files, const std::optional<std::string>& picked = std::nullopt) {
    const source::Tree tree = commits.commit(files);
    std::vector<std::string> texts;
    for (const auto& project : runner::Plan(catalog, tree, picked).projects())
      texts.push_back(project.was_run() ? project.text() : "(" + project.text() + ")");
    return texts;
  }

  evidence::Skill skill_of(const Files& files, const std::optional<std::string>& picked = std::nullopt) {
    const source::Tree tree = commits.commit(files);
    return runner::Plan(catalog, tree, picked).skill();
  }

  std::string refusal_of(const Files& files) {
    const source::Tree tree = commits.commit(files);
    try {
      runner::Plan(catalog, tree, std::nullopt).open();
    } catch (const evidence::Inconclusive& refusal) {
      return refusal.what();
    }
    return "none";
  }

  test::Commits commits;
  runner::Catalog catalog = all_ecosystems();
};

Files recipe_of(const std::string& entries) { return {{".proofgate.toml", "projects = [" + entries + "]"}}; }

TEST_F(Plans, FindEveryKindOfManifest) {
  EXPECT_THAT(planned({{"a/pyproject.toml", "\xEF\xBB\xBF[project]\r\n"},
                       {"b/go.mod", ""},
                       {"b/tool/go.mod", ""},
                       {"b/tool/main.go", ""},
                       {"c/Cargo.toml", "workspace.members = ['member']"},
                       {"c/member/Cargo.toml", ""},
                       {"d/pom.xml", ""},
                       {"e/build.gradle.kts", ""},
                       {"f/CMakeLists.txt", "PROJECT (x)"},
                       {"f/src/CMakeLists.txt", ""},
                       {"f/Makefile", "test:\n"},
                       {"g/Makefile", "all check: x\r\n"},
                       {"h/requirements.txt", ""},
                       {"h/tests/a.py", ""}}),
              ElementsAre("python in a", "go in b", "rust in c", "python in h", "(go in b/tool)", "(maven in d)",
                          "(gradle in e)", "(cmake in f)", "(make in g)"));
}

TEST_F(Plans, PassOverWhatIsNoProject) {
  const Files others{{"pyproject.toml", "[tool.ruff]\n"},
                     {"scripts/requirements.txt", ""},
                     {"scripts/draw.py", ""},
                     {"Makefile", "test:\n"},
                     {"assets/Makefile", "test := 1\nicons:\n"},
                     {"Examples/go.mod", ""},
                     {"src/__fixtures__/a/Cargo.toml", ""},
                     {"vendor/b/go.mod", ""},
                     {"dist/package.json", R"({"type": "module"})"}};
  EXPECT_THAT(planned(joined({npm_project(""), others, npm_project("docs"), npm_project(".github/action")})),
              ElementsAre("javascript in ."));
}

TEST_F(Plans, RunTheTopOrElseTheTopMost) {
  const Files below = joined({npm_project("apps/web"), npm_project("apps/web/plugin"), npm_project("api")});
  EXPECT_THAT(planned(below),
              ElementsAre("javascript in api", "javascript in apps/web", "(javascript in apps/web/plugin)"));
  EXPECT_THAT(planned(joined({npm_project(""), npm_project("api")})),
              ElementsAre("javascript in .", "(javascript in api)"));
  EXPECT_THAT(planned(joined({npm_project("web"), {{"pom.xml", ""}}})),
              ElementsAre("(maven in .)", "(javascript in web)"));
}

TEST_F(Plans, PickAFolder) {
  const Files files = joined({{{"package.json", R"({"workspaces": ["packages/*"]})"}, {"src/a.js", ""}},
                              npm_project("packages/a"),
                              npm_project("apps/web"),
                              npm_project("examples/b")});
  EXPECT_THAT(planned(files, "packages/a"), ElementsAre("javascript in .", "(javascript in apps/web)"));
  EXPECT_THAT(planned(files, "apps"), ElementsAre("javascript in apps/web", "(javascript in .)"));
  EXPECT_THAT(planned(files, "examples/b"),
              ElementsAre("javascript in examples/b", "(javascript in .)", "(javascript in apps/web)"));
  EXPECT_THROW(planned(files, "src"), runner::NoSuchProject);
}

TEST_F(Plans, FollowTheRecipe) {
  const Files files =
      joined({npm_project(""), {{"go.mod", ""}, {"a.go", ""}, {"py/setup.py", "setup()"}, {"shell/run", ""}}});
  EXPECT_THAT(planned(joined({files, recipe_of("{path = 'py', test = 'a'}, {path = 'shell', test = 'b'}")})),
              ElementsAre("python in py", "commands in shell", "(javascript in .)", "(go in .)"));
  EXPECT_THAT(planned(joined({files, recipe_of("{path = '.', test = 'a'}")})),
              ElementsAre("javascript in .", "(go in .)", "(python in py)"));
  EXPECT_THAT(planned(joined({files, recipe_of("{path = '.', ecosystem = 'Go', test = 'a'}")})),
              ElementsAre("go in .", "(javascript in .)", "(python in py)"));
  EXPECT_THAT(refusal_of(joined({files, recipe_of("{path = 'gone'}")})), HasSubstr("is no folder"));
  EXPECT_THAT(refusal_of(joined({files, recipe_of("{path = 'shell'}")})), HasSubstr("needs a `build` or a `test`"));
  EXPECT_THAT(refusal_of(joined({files, recipe_of("{path = 'py'}, {path = './py'}")})), HasSubstr("stands twice"));
  EXPECT_THAT(refusal_of(joined({files, recipe_of("{path = 'py', ecosystem = 'rust'}")})),
              HasSubstr("no manifest of rust"));
}

TEST_F(Plans, NameTheirSkillHonestly) {
  const Files two = joined({npm_project("a"), npm_project("b")});
  EXPECT_EQ(skill_of(joined({npm_project(""), recipe_of("{path = '.'}")})).name, "node-typescript");
  EXPECT_EQ(skill_of(joined({npm_project(""), recipe_of("{path = '.', env = {A = '1'}}")})).name, "projects");
  EXPECT_EQ(skill_of(joined({npm_project(""), npm_project("a"), recipe_of("{path = '.'}, {path = 'a'}")}), "").name,
            "projects");
  EXPECT_EQ(skill_of(recipe_of("{path = '.', test = 'a'}")).name, "commands");
  EXPECT_EQ(skill_of(npm_project("a")).name, "projects");
  EXPECT_NE(skill_of(two, "a"), skill_of(two, "b"));
  EXPECT_NE(catalog.borrowing(skill_of(two)), skill_of(two));
}

TEST_F(Plans, SayWhyNothingRuns) {
  const Files maven{{"pom.xml", ""}};
  EXPECT_THAT(refusal_of({{"README", ""}}), HasSubstr("proofgate init"));
  EXPECT_THAT(refusal_of(joined({maven, npm_project("", R"("build": "vite")")})),
              HasSubstr("(maven in .). Maven and Gradle come later"));
  EXPECT_EQ(refusal_of(joined({maven, npm_project("")})), "none");
  EXPECT_THAT(refusal_of(joined({npm_project("a"), {{"b/package.json", "{"}}})),
              HasSubstr("In b: package.json is not a manifest"));
}

TEST_F(Plans, KeepTheirListWithinBounds) {
  Files files = npm_project("");
  for (int number = 0; number < 150; ++number) files[fmt::format("m{}/pom.xml", number)] = "";
  const auto texts = planned(files);
  EXPECT_EQ(texts.size(), 101);
  EXPECT_EQ(texts.back(), "(other in .)");
}

}  // namespace
}  // namespace proofgate::app
