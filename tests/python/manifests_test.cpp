#include <gmock/gmock.h>

#include "base/text.hpp"
#include "ecosystems/python/manifests/versions.hpp"
#include "ecosystems/python/needs.hpp"
#include "ecosystems/python/python.hpp"
#include "ecosystems/python/python_pin.hpp"
#include "evidence/reason.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::python {
namespace {

using test::Files;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* k_pytest_style = "def test_a():\n    pass\n";
constexpr const char* k_unittest_style = "import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n";

class PythonManifests : public testing::Test {
 protected:
  // The lines that would reach uv.
  std::string needed(Files files, const std::string& recipe_test = "", const std::string& folder = "") {
    files.emplace(path_below(folder, "tests/test_a.py"), k_pytest_style);
    const source::Tree top = commits.commit(files);
    Manifests manifests(top.below(folder));
    Needs needs = find_needs(manifests, find_test_command(manifests), recipe_test, [](Package&) {});
    append(needs.declared, needs.added);
    return fmt::format("{}", fmt::join(base::lines(requirement_lines(needs.declared)), " | "));
  }

  std::string refusal(const Files& files) {
    try {
      ecosystem().open(commits.commit(files), {});
    } catch (const evidence::Inconclusive& stop) {
      return fmt::format("{} {}", base::name_of(stop.reason()), stop.what());
    }
    return "none";
  }

  std::string command(const Files& files) {
    return ecosystem().open(commits.commit(files), {})->inspection().test.value_or("none");
  }

  std::vector<int> fitting_minors(const Files& files, int year) {
    const source::Tree tree = commits.commit(files);
    Manifests manifests(tree);
    const supply::ToolPin pin = find_python_pin(manifests, std::chrono::year(year) / 6 / 1);
    std::vector<int> minors;
    std::ranges::copy_if(std::views::iota(6, 16), std::back_inserter(minors),
                         [&](int minor) { return pin.fits({{3, minor, 4}}); });
    return minors;
  }

  test::Commits commits;
};

TEST(PythonVersions, FollowPoetryAndTheStandard) {
  EXPECT_EQ(standard_specifiers("^0.2.3"), ">=0.2.3,<0.3");
  EXPECT_EQ(standard_specifiers("~1.2"), ">=1.2,<1.3");
  EXPECT_EQ(standard_specifiers("~=1.2"), ">=1.2,<2");
  EXPECT_EQ(standard_specifiers("^1 || 2.*"), "==2.*");
  EXPECT_EQ(standard_specifiers("*"), "");
  EXPECT_TRUE(admits(">=2.7, !=3.0.*, !=3.1.*, <4", {3, 11, 2}));
  EXPECT_TRUE(admits("~2.7 || ^3.5", {3, 11, 2}));
  EXPECT_FALSE(admits(">=3.8,<3.11", {3, 11, 0}));
  EXPECT_FALSE(admits("!=3.11.*", {3, 11, 2}));
}

TEST_F(PythonManifests, FindTestDependenciesWhereProjectsKeepThem) {
  const std::string project = "[project]\nname = 'a'\ndependencies = ['Core_Lib (>=1, <2)']\n";
  EXPECT_EQ(needed({{"pyproject.toml", project}}), "core-lib>=1,<2 | pytest");
  EXPECT_EQ(needed({{"pyproject.toml", project + "[dependency-groups]\nbase = ['b']\ndocs = ['c']\n"
                                                 "Tests = ['pytest<9', {include-group = 'base'}]\n"}}),
            "b | core-lib>=1,<2 | pytest<9");
  EXPECT_EQ(needed({{"pyproject.toml", project + "[project.optional-dependencies]\nx = ['b']\ny = ['c']\n"
                                                 "dev = ['A[x]; os_name == \"posix\"', 'pytest']\n"}}),
            "b ; os_name == \"posix\" | core-lib>=1,<2 | pytest");
  EXPECT_EQ(needed({{"pyproject.toml", project + "optional-dependencies.x = ['b']\n[tool.hatch.envs.hatch-test]\n"
                                                 "features = ['x']\nextra-dependencies = ['c']\n"}}),
            "b | c | core-lib>=1,<2 | pytest");
  EXPECT_EQ(needed({{"pyproject.toml",
                     "[tool.poetry.dependencies]\npython = '^3.8'\nb = {version = '^1', python = '<3.10'}\n"
                     "c = {version = '*', optional = true}\n[tool.poetry.dev-dependencies]\npytest = '7.1'"}}),
            "b>=1,<2 ; python_version < '3.10' | pytest==7.1");
  EXPECT_EQ(
      needed({{"tox.ini", "[testenv]\r\ndeps =\r\n  -r{toxinidir}/ci.txt\r\n  old: c<1\r\n[testenv:lint]\r\ndeps = d"},
              {"ci.txt", "b"}}),
      "b | pytest");
  EXPECT_EQ(needed({{"Pipfile", "[packages]\nb = '*'\n[dev-packages]\nc = {version = '>=1', extras = ['x']}\n"}}),
            "b | c[x]>=1 | pytest");
  EXPECT_EQ(needed({{"requirements.txt", "b"}, {"tests/requirements.txt", "c"}, {"requirements-docs.txt", "d"}}),
            "b | c | pytest");
  EXPECT_EQ(needed({{"requirements.txt", "b"},
                    {".github/workflows/ci.yml", "- run: pip install -r requirements.txt pytest 'pytest-mock>=3'"}}),
            "b | pytest | pytest-mock>=3");
}

TEST_F(PythonManifests, TakeTheExtrasThatTheTestsAreRunWith) {
  const Files files{
      {"pyproject.toml",
       "[project]\nname = 'a'\n[project.optional-dependencies]\nx = ['b']\ny = ['PyYAML']\ndocs = ['d']"}};
  const auto with = [&](const char* path, const char* text) {
    Files all = files;
    all[path] = text;
    return needed(all);
  };
  EXPECT_EQ(needed(files), "pytest");
  EXPECT_EQ(needed(files, "uv run --extra x pytest"), "b | pytest");
  EXPECT_EQ(with(".github/workflows/ci.yml", "run: uv sync --all-extras\nrun: pytest"), "b | pytest | pyyaml");
  EXPECT_EQ(with(".github/workflows/docs.yml", "run: uv sync --all-extras"), "pytest");
  EXPECT_EQ(with("tests/test_b.py", "import yaml\n"), "pytest | pyyaml");
}

TEST_F(PythonManifests, FollowAPathBesideTheProject) {
  EXPECT_EQ(
      needed({{"app/requirements.txt", "-e ../lib[x]"},
              {"lib/pyproject.toml", "[project]\nname = 'lib'\ndependencies = ['b']\noptional-dependencies.x = ['c']"}},
             "", "app"),
      "b | c | pytest");
}

TEST_F(PythonManifests, LetOnlyPlainRequirementsThrough) {
  EXPECT_EQ(needed({{"requirements.txt", "--no-binary b\n-f /x\n-r requirements.txt\nb --config-settings=x=y # c\n"}}),
            "b | pytest");
  for (const char* line : {"https://me:secret@example.invalid/b.zip", "b @ https://example.invalid/b.zip",
                           "b-1.0.tar.gz", "-e ../outside", "/etc"}) {
    const std::string message = refusal({{"requirements.txt", line}});
    EXPECT_THAT(message, testing::StartsWith("NON_REGISTRY_DEPENDENCY requirements.txt takes")) << line;
    EXPECT_FALSE(message.contains("secret"));
  }
  EXPECT_THAT(refusal({{"requirements.txt", "git+https://me:secret@example.invalid/b.git#egg=b"}}),
              testing::StartsWith("NON_REGISTRY_DEPENDENCY b comes from https://example.invalid/b.git,"));
  EXPECT_EQ(refusal({{"requirements.txt", "-e git+ssh://git@github.com/acme/b.git@v1#egg=b"}}), "none");
  for (const char* line : {"b = 1", "two words", "b ; ${HOME}"})
    EXPECT_THAT(refusal({{"requirements.txt", line}}), HasSubstr("which is no requirement")) << line;
  EXPECT_THAT(refusal({{"pyproject.toml", "[project]\ndependencies = [\"b ; x\\n--no-binary b\"]"}}),
              HasSubstr("no requirement"));
  EXPECT_THAT(refusal({{"requirements.txt", "-r gone.txt"}}), HasSubstr("includes gone.txt"));
  EXPECT_THAT(refusal({{"pyproject.toml", "[project]\nname = "}}), HasSubstr("pyproject.toml, line 2"));
  EXPECT_THAT(refusal({{"uv.lock", "<<<<<<< HEAD"}}), HasSubstr("DAMAGED_LOCKFILE uv.lock, line 1"));
  EXPECT_EQ(refusal({{"requirements.txt", "b"}, {"requirements-docs.txt", "git+https://example.invalid/c"}}), "none");
}

TEST_F(PythonManifests, ChooseTheRunner) {
  EXPECT_EQ(command({{"tests.py", k_unittest_style}}), "python -m unittest");
  EXPECT_EQ(command({{"tests/test_a.py", k_unittest_style}}), "python -m unittest discover -s tests");
  EXPECT_EQ(command({{"tests/deep/test_a.py", k_unittest_style}}), "python -m pytest");
  EXPECT_EQ(command({{"tests.py", k_unittest_style}, {"requirements.txt", "pytest"}}), "python -m pytest ./tests.py");
  EXPECT_EQ(command({{"test_a.py", k_pytest_style}, {"test_b.py", k_unittest_style}}), "python -m pytest");
  EXPECT_EQ(command({{"manage.py", "import django"}, {"a/tests.py", k_unittest_style}}), "python manage.py test");
  EXPECT_EQ(command({{"pyproject.toml", "[tool.uv.workspace]\nmembers = ['*']"},
                     {"a b/pyproject.toml", ""},
                     {"a b/test_a.py", k_pytest_style}}),
            "(cd './a b' && python -m pytest)");
  EXPECT_EQ(command({{"a.py", ""}}), "none");
}

TEST_F(PythonManifests, ChooseThePython) {
  const Files range{{"pyproject.toml", "[project]\nrequires-python = '>=3.10'"}};
  EXPECT_THAT(fitting_minors(range, 2024), ElementsAre(10, 11, 12));
  EXPECT_THAT(fitting_minors(range, 2019), ElementsAre(10));
  EXPECT_THAT(fitting_minors({{".python-version", "\xEF\xBB\xBF# ours\r\n3.13\r\n"}}, 2020), ElementsAre(13));
  EXPECT_THAT(
      fitting_minors({{"poetry.lock",
                       "[[package]]\nname = 'b'\nversion = '1'\nfiles = [{file = 'b-1.tar.gz'},"
                       "{file = 'b-1-cp311-cp311-manylinux1_x86_64.whl'}, {file = 'b-1-cp312-cp312-win32.whl'}]"}},
                     2025),
      ElementsAre(11));
  EXPECT_THAT(refusal({{".python-version", "2.7.18"}}), HasSubstr("3.8 or newer"));
}

}  // namespace
}  // namespace proofgate::ecosystems::python
