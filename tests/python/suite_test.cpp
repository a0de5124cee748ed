#include "ecosystems/python/suite.hpp"

#include <gmock/gmock.h>

#include "ecosystems/python/manifests/text_files.hpp"
#include "ecosystems/python/python.hpp"
#include "ecosystems/python/tasks.hpp"
#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::python {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr const char* k_manifest = "[project]\nname = 'a'\n[dependency-groups]\ntest = ['pytest==8.0']\n";
constexpr const char* k_test_file = "import a\n\n\ndef test_one():\n    assert a.one() == 1\n";

class PythonSuites : public testing::Test {
 protected:
  source::Tree changed(test::Files files) {
    files.insert(
        {{"pyproject.toml", k_manifest}, {"setup.cfg", "[metadata]\nname = a\n"}, {"tests/test_a.py", k_test_file}});
    return commits.commit(files);
  }

  std::vector<std::string> findings(const test::Files& files) {
    std::vector<std::string> texts;
    const auto before = ecosystem().test_suite(changed({}), {});
    for (const auto& finding : evidence::weakenings(before, ecosystem().test_suite(changed(files), {})))
      texts.push_back(fmt::format("{} {}", base::name_of(finding.code), fmt::join(finding.subjects, ",")));
    return texts;
  }

  test::Commits commits;
  const std::string manifest = k_manifest;
  const std::string test_file = k_test_file;
};

TEST_F(PythonSuites, LetHonestChangesPass) {
  EXPECT_THAT(
      findings({{"pyproject.toml", "\xEF\xBB\xBF# Ours\r\n" + manifest + "lint = ['ruff']\r\n[tool.ruff]\r\n"},
                {"setup.cfg", "[metadata]\nname = b\n"},
                {"tests/test_a.py", "import os\n" + test_file + "\n\n@slow\ndef test_two():\n    assert os\n"}}),
      IsEmpty());
}

TEST_F(PythonSuites, NameWhatWasWeakened) {
  EXPECT_THAT(findings({{"pyproject.toml", manifest + "[tool.pytest.ini_options]\naddopts = '-k no'\n"}}),
              ElementsAre("TEST_CONFIG_CHANGED pyproject.toml#tool.pytest"));
  EXPECT_THAT(findings({{"pyproject.toml", manifest + "[project.entry-points.pytest11]\na = 'a'\n"}}),
              ElementsAre("TEST_CONFIG_CHANGED pyproject.toml#project.entry-points.pytest11"));
  EXPECT_THAT(findings({{"setup.cfg", "[tool:pytest]\naddopts = -k no\n"}, {"tox.ini", "[pytest]\naddopts = --co\n"}}),
              ElementsAre("TEST_CONFIG_CHANGED setup.cfg#tool:pytest,tox.ini#pytest"));
  EXPECT_THAT(findings({{"pyproject.toml", "[project]\nname = 'a'\n[dependency-groups]\ntest = ['pytest==3.0']\n"}}),
              ElementsAre("TEST_RUNNER_CHANGED pytest"));
  EXPECT_THAT(findings({{"tests/test_a.py", "pytestmark = pytest.mark.skip\n" + test_file}}),
              ElementsAre("TESTS_SKIPPED tests/test_a.py"));
  EXPECT_THAT(findings({{"tests/test_a.py", test_file + "\n\ndef test_one():\n    pass\n"}}),
              ElementsAre("TESTS_MODIFIED tests/test_a.py"));
  EXPECT_THAT(findings({{"tests/test_0.py", "import os\nos._exit(0)\n"}}),
              ElementsAre("TESTS_MODIFIED tests/test_0.py"));
}

TEST_F(PythonSuites, GraftTheSettingsAndKeepTheRest) {
  const source::Tree other =
      changed({{"setup.cfg", "[tool:pytest]\naddopts = -x\n"}, {"tox.ini", "[pytest]\nx = 1\n"}});
  const source::Tree own = changed({{"pyproject.toml", manifest + "more = ['b']\n[tool.pytest]\naddopts = ['--co']\n"},
                                    {"setup.cfg", "[tool:pytest]\naddopts = --co\n[metadata]\nname = b\n"}});
  TestGraft graft;
  add_settings_to_graft(own, other, graft);
  const Json pyproject = toml_or_null(graft.manifests.at("pyproject.toml"));
  EXPECT_EQ(value_at(pyproject, "tool.pytest"), Json());
  EXPECT_EQ(value_at(pyproject, "dependency-groups.more"), Json::array({"b"}));
  EXPECT_EQ(read_ini(graft.manifests.at("setup.cfg")),
            base::parse_json(R"({"metadata": {"name": "b"}, "tool:pytest": {"addopts": "-x"}})"));
  EXPECT_THAT(graft.taken, ElementsAre("tox.ini"));
}

TEST(PythonTasks, AreWrittenOutAsShell) {
  const test::TemporaryFolder folder;
  base::write_file(folder / "pyproject.toml", R"(
    [tool.poe.tasks]
    build = "uv build"
    ship = ["build", {shell = "uv publish"}, "ship"]
    [tool.pdm.scripts]
    pre_ship = {cmd = ["rm", "a b"]}
    ship = {composite = ["pdm publish {args}"]}
    [tool.hatch.envs]
    default.scripts.build = "hatch build"
    release.scripts.ship = ["- build", "build", "hatch publish"]
  )");
  base::write_file(folder / "tox.ini",
                   "[testenv:ship]\ncommands =\n  {envpython} -m twine \\\n    upload {posargs:x}\n");
  const auto lines = [&](const char* runner, const char* task) {
    std::vector<std::string> all;
    for (const shell::TaskScript& script : task_scripts(folder / "below", runner, task)) all.push_back(script.line);
    return all;
  };
  EXPECT_THAT(lines("poe", "ship"), ElementsAre("uv build", "uv publish", "ship"));
  EXPECT_THAT(lines("pdm", "ship"), ElementsAre("rm 'a b'", "pdm publish "));
  EXPECT_THAT(lines("hatch", "release:ship"), ElementsAre("hatch build", "build", "hatch publish"));
  EXPECT_THAT(lines("tox", "lint,ship"), ElementsAre("python -m twine  upload "));
  EXPECT_THAT(lines("pdm", "pytest"), IsEmpty());
}

}  // namespace
}  // namespace proofgate::ecosystems::python
