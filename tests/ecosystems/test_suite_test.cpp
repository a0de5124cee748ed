#include "ecosystems/test_suite.hpp"

#include <gmock/gmock.h>

#include <ranges>

#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems {
namespace {

using testing::ElementsAre;

const PatternSkill& small_skill() {
  static const PatternSkill skill(R"json({"name": "small", "environment": {},
    "tests": ["(^|/)test_[^/]*$"], "testCode": ["\\.py$"], "partStarts": ["^def "], "assertions": ["(?s:assert .*)"],
    "moduleNames": ["([^/]+)/__init__\\.py$", "([^/]+)\\.py$"], "imports": ["(?m:^(?:from|import) .*)"],
    "raises": ["\\b(?:assert|raise) "], "asserts": ["import unittest"]})json");
  return skill;
}

TEST(PatternSuite, KnowsMaterialByItsUse) {
  test::Commits commits;
  const auto suite = find_test_suite(
      commits.commit({{"test_add.py",
                       "from calc import add, same, parse\nimport calc.testing\nopen('golden/add.txt'), 'rates.csv'"},
                      {"calc/__init__.py", ""},
                      {"calc/add.py", "from . import stubs\nopen('rates.csv')"},
                      {"calc/rates.csv", ""},
                      {"calc/stubs.py", ""},
                      {"calc/parse.py", ""},
                      {"calc/same.py", "assert a == b"},
                      {"calc/testing.py", ""},
                      {"golden/add.txt", ""}}),
      {}, small_skill());
  EXPECT_THAT(std::vector(std::views::keys(suite.tests).begin(), std::views::keys(suite.tests).end()),
              ElementsAre("calc/same.py", "calc/testing.py", "golden/add.txt", "test_add.py"));
}

TEST(PatternSuite, KnowsThePackagesThatOnlyGoTestsImport) {
  const PatternSkill skill(base::read_file(PROOFGATE_SOURCE_DIR "/skills/go.json"));
  test::Commits commits;
  const source::Tree tree = commits.commit({{"a/a_test.go", "import (\n\t\"m/a\"\n\t\"m/fakes\"\n\t\"m/mocks\"\n)"},
                                            {"a/stub_other.go", ""},
                                            {"fakes/clock.go", ""},
                                            {"mocks/store.go", ""},
                                            {"main.go", "import demo \"m/fakes\""}});
  EXPECT_THAT(find_test_suite(tree, {}, skill).tests,
              ElementsAre(testing::Key("a/a_test.go"), testing::Key("mocks/store.go")));
}

TEST(PatternSuite, AnAddedAssertionIsNoWeakening) {
  const auto is_weakened = [](const std::string& body) {
    const auto suite = [](const std::string& code) {
      return evidence::TestSuite{{{"test_a.py", {code, outline_of("def test_a():\n" + code, small_skill())}}}};
    };
    return !weakenings(suite("  x = f()\n  assert x == 1\n"), suite(body)).empty();
  };
  EXPECT_FALSE(is_weakened("  x = f()\r\n  assert g(\n    ')')\n  assert x == 1\r\n  assert x\n"));
  for (const char* body : {"  x = f()\n", "  x = f()\n  assert x == 2\n", "  x = f()\n  return\n  assert x == 1\n",
                           "  assert x == 1\n  x = f()\n"})
    EXPECT_TRUE(is_weakened(body)) << body;
}

}  // namespace
}  // namespace proofgate::ecosystems
