#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "ecosystems/go/go.hpp"
#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::go {
namespace {

using test::Files;

constexpr const char* k_go_mod = "module m\nrequire github.com/stretchr/testify v1.9.0\n";

std::string test_file(std::string_view body = "", std::string_view imports = "") {
  return fmt::format("package a\n\nimport (\n{}\t\"testing\"\n)\n\nfunc TestA(t *testing.T) {{\n{}\tcheck(t)\n}}\n",
                     imports, body);
}

// The codes of the findings when these files are laid over a small module.
std::string findings_after(Files changed) {
  Files files{{"go.mod", k_go_mod},         {"a/a.go", "package a"}, {"a/a_test.go", test_file()},
              {"a/testdata/want.txt", "1"}, {"Makefile", "all:"},    {"vendor/x/testdata/x", ""}};
  test::Commits commits;
  const evidence::TestSuite before = ecosystem().test_suite(commits.commit(files), {});
  changed.merge(files);
  std::vector<std::string_view> codes;
  for (const auto& finding : evidence::weakenings(before, ecosystem().test_suite(commits.commit(changed), {})))
    codes.push_back(base::name_of(finding.code));
  return fmt::format("{}", fmt::join(codes, " "));
}

TEST(GoTests, MayGrow) {
  EXPECT_EQ(findings_after({{"a/a_test.go", test_file("\tif a != 1 {\n\t\tt.Error(a)\n\t}\n", "\t\"fmt\"\n") +
                                                "\n// More.\nfunc TestB(t *testing.T) {}\n"},
                            {"a/b_test.go", "//go:build slow\n\n" + test_file("\tt.Skip()\n")},
                            {"a/a.go", "package a // changed"},
                            {"new/go.mod", "module new"},
                            {"Makefile", "other:"},
                            {"vendor/x/testdata/x", "changed"}}),
            "");
}

TEST(GoTests, AreWeakenedInManyWays) {
  const std::vector<std::pair<Files, std::string>> cases{
      {{{"a/a_test.go", test_file("\tt.Skip()\n")}}, "TESTS_SKIPPED TESTS_MODIFIED"},
      {{{"a/a_test.go", "//go:build never\n\n" + test_file()}}, "TESTS_SKIPPED TESTS_MODIFIED"},
      {{{"a/a_test.go", test_file("\treturn\n")}}, "TESTS_MODIFIED"},
      {{{"a/a_test.go", "package a\n"}}, "TESTS_REMOVED TESTS_MODIFIED"},
      {{{"a/testdata/want.txt", "2"}}, "TESTS_MODIFIED"},
      {{{"a/main_test.go", "package a\nfunc TestMain(*testing.M) {}"}}, "TESTS_MODIFIED"},
      {{{"a/go.mod", "module a"}}, "TEST_CONFIG_CHANGED"},
      {{{"go.mod", std::string(k_go_mod) + "ignore ./a"}}, "TEST_CONFIG_CHANGED"},
      {{{"go.mod", std::string(k_go_mod) + "replace github.com/stretchr/testify => ./mute"}}, "TEST_RUNNER_CHANGED"},
  };
  for (const auto& [files, expected] : cases) EXPECT_EQ(findings_after(files), expected) << files.begin()->second;
}

}  // namespace
}  // namespace proofgate::ecosystems::go
