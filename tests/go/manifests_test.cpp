#include <gmock/gmock.h>

#include "ecosystems/go/go.hpp"
#include "ecosystems/go/packages.hpp"
#include "ecosystems/go/proxy.hpp"
#include "ecosystems/go/toolchain.hpp"
#include "evidence/reason.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::go {
namespace {

using test::Files;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class GoManifests : public testing::Test {
 protected:
  std::vector<std::string> found_in(const Files& files) {
    std::vector<std::string> folders;
    for (const Found& found : ecosystem().discover(commits.commit(files)))
      folders.push_back(fmt::format("{}+{}", found.folder, found.parts.size()));
    return folders;
  }

  std::string test_command_of(const Files& files) {
    const source::Tree tree = commits.commit(files);
    try {
      return ecosystem().open(tree.below(""), {})->inspection().test.value();
    } catch (const evidence::Inconclusive& refusal) {
      return refusal.what();
    }
  }

  test::Commits commits;
};

TEST(GoModFile, IsReadAsPeopleSaveIt) {
  const ModFile file = read_mod_file(
      "// ours\r\nmodule \"a.invalid/m\" // here\r\n\r\ngo\t1.25rc1\r\nrequire(\r\n\tb.invalid/x v1.0.0 // indirect\r\n"
      "\t// c.invalid/y v1.0.0\r\n)\r\nrequire ()\r\nreplace b.invalid/x v1.0.0 => \"../my x\"\r\ntoolchain go1.25.3");
  EXPECT_EQ(file.module, "a.invalid/m");
  EXPECT_EQ(file.go, "1.25rc1");
  EXPECT_EQ(file.toolchain, "go1.25.3");
  EXPECT_THAT(file.requirements, ElementsAre(Pair("b.invalid/x", "v1.0.0")));
  EXPECT_THAT(file.replacements, ElementsAre(Pair("b.invalid/x", "../my x")));
}

TEST_F(GoManifests, ShowProjects) {
  const Files files{{"go.work", "use ./a"}, {"a/go.mod", ""},    {"a/x.go", ""},          {"a/b/go.mod", ""},
                    {"a/b/x.go", ""},       {"site/go.mod", ""}, {"testdata/go.mod", ""}, {"testdata/x.go", ""}};
  EXPECT_THAT(found_in(files), ElementsAre("+1", "a/b+0"));
  EXPECT_THAT(found_in({{"go.work", "use ./a"}, {"go.mod", ""}, {"a/go.mod", ""}, {"a/x.go", ""}}),
              ElementsAre("+0", "a+0"));
}

TEST_F(GoManifests, GiveACommandOrSayWhyNot) {
  EXPECT_EQ(test_command_of({{"go.work", "use .\nuse \"./it's\""}, {"go.mod", ""}, {"it's/go.mod", ""}}),
            R"(go test -json -count=1 ./... './it'\''s/...')");
  EXPECT_THAT(test_command_of({{"go.mod", "\xEF\xBB\xBFmodule m"}}), HasSubstr("go.mod starts with a byte order mark"));
  EXPECT_THAT(test_command_of({{"go.mod", "require a.invalid/x v1.0.0"}}), HasSubstr("commit go.sum"));
  EXPECT_THAT(test_command_of({{"go.mod", "require x v1.0.0\nreplace x => ../x"}}), HasSubstr("the folder ../x"));
  EXPECT_THAT(test_command_of({{"go.mod", "replace unused => ../x"}}), HasSubstr("go test"));
  EXPECT_THAT(test_command_of({{"go.work", "use ./gone"}}), HasSubstr("the folder ./gone"));
}

TEST_F(GoManifests, PinAToolchain) {
  const auto pin = toolchain_pin(read_workspace(commits.commit({{"go.mod", "go 1.24rc1\ntoolchain go1.25.3-own"}})));
  EXPECT_TRUE(pin.fits({{1, 26, 0}}));
  EXPECT_FALSE(pin.fits({{1, 25, 2}}));
  EXPECT_TRUE(pin.will_do({{1, 24, 0}}));
  EXPECT_FALSE(pin.will_do({{1, 23, 9}}));
}

TEST_F(GoManifests, LeadToWhatIsImportedFromElsewhere) {
  const source::Tree tree = commits.commit({
      {"go.mod", "module m\nreplace lib => ./lib"},
      {"a.go", "/* import \"no\" */ package m; import (\n// \"no\"\n\"fmt\"; x `lib/used`\n)\nimport . \"m/b\"\n"},
      {"b/b_windows_test.go", "//go:build slow\r\n\r\npackage b\r\nimport \"slow\"\r\nfunc TestB(t *testing.T) {}"},
      {"lib/go.mod", "module other"},
      {"lib/used/a.go", "package used\nimport \"far\""},
      {"lib/unused/a.go", "package unused\nimport \"no\""},
      {"testdata/a.go", "package a\nimport \"no\""},
  });
  const Workspace workspace = read_workspace(tree);
  Packages packages(workspace);
  packages.read(tree, tree);
  EXPECT_EQ(packages.outside_imports(), (Imports{{"\n", {"far", "fmt"}}, {"_windows\n//go:build slow\n", {"slow"}}}));
  EXPECT_EQ(packages.find_test("m/b", "TestB"), "b/b_windows_test.go");
  EXPECT_EQ(packages.find_test("m/b", "TestC"), std::nullopt);
}

TEST(GoProxies, ServeOnlyModulesThatAreNotPrivate) {
  const Proxies proxies("a.invalid/go/|http://b.invalid, direct,c.invalid", "*.corp.invalid,host.invalid/Team/");
  EXPECT_THAT(proxies.addresses(), ElementsAre("https://a.invalid/go", "http://b.invalid"));
  EXPECT_EQ(proxies.requests_for("host.invalid/team/x/@v/v1.0.0.zip").size(), 2);
  for (const char* path : {"host.invalid/%21team/x/@v/v1.0.0.zip", "git.corp.invalid/x/@v/v1.0.0.mod",
                           "host.invalid/x/@v/list", "host.invalid/x/@v/main.info"})
    EXPECT_THAT(proxies.requests_for(path), IsEmpty()) << path;
  EXPECT_EQ(module_in_archive("a.invalid/%21b/@v/v2.0.0+incompatible.zip"), "a.invalid/B@v2.0.0+incompatible");
}

}  // namespace
}  // namespace proofgate::ecosystems::go
