#include <gmock/gmock.h>

#include "ecosystems/javascript/packages/gateway_registry.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> ids_in(const Lockfile& lockfile) {
  std::vector<std::string> ids;
  std::ranges::transform(lockfile.packages(), std::back_inserter(ids), &Package::id);
  return ids;
}

TEST(YarnLockfile, GetsEachPackageByItsOwnNameAndVersion) {
  const Lockfile lockfile = Lockfile::read_yarn(
      "\xEF\xBB\xBF# yarn lockfile v1\r\n\r\n\"alias@npm:@s/a@^1\", \"@s/a@^1.1\":\r\n  version \"1.2.0\"\r\n"
      "  resolved \"https://other.invalid/download/7#abc\"\r\n  dependencies:\r\n    version \"^1\"\r\n\r\n"
      "mocha@^10:\r\n  version \"10.0.0\"\r\n  resolved \"https://other.invalid/evil/-/evil-1.0.0.tgz\"\r\n\r\n"
      "\"own@file:own.tgz\":\r\n  version \"1.0.0\"\r\n  resolved \"file:own.tgz#abc\"\r\n");
  EXPECT_THAT(ids_in(lockfile), ElementsAre("@s/a@1.2.0", "mocha@10.0.0"));
  EXPECT_THAT(lockfile.redirected(),
              testing::AllOf(HasSubstr("4873/@s/a/-/a-1.2.0.tgz#abc\""), Not(HasSubstr("invalid")),
                             HasSubstr("4873/mocha/-/mocha-10.0.0.tgz\"")));
}

TEST(Lockfiles, OfYarnAndBunRefuseOtherHostsAndGeneratedPackages) {
  EXPECT_THROW(Lockfile::read_yarn("\"a@o/r\":\n  version \"1.0.0\"\n  resolved \"https://other.invalid/o/r/1\"\n"),
               evidence::Inconclusive);
  for (const std::string source : {"exec:./make.js", "https://other.invalid/r.git#commit=1"}) {
    EXPECT_THROW(Lockfile::read_berry("\"a@x\":\n  resolution: \"a@" + source + "\"\n"), evidence::Inconclusive);
  }
  EXPECT_THROW(Lockfile::read_bun(R"({"packages": {"a": ["a@https://other.invalid/a.tgz", {}]}})"),
               evidence::Inconclusive);
  EXPECT_THAT(ids_in(Lockfile::read_bun(R"({"packages": {"a": ["a@1.0.0", "", {}, "x"], "b": ["b@v/b.tgz", {}],}})")),
              ElementsAre("a@1.0.0"));
}

TEST(Lockfiles, TakeLocalDependenciesFromManifestsButNoneOutside) {
  Lockfile lockfile;
  lockfile.add_local_dependencies(
      "p/a", {{"dependencies", {{"b", "portal:../b"}, {"c", "file:c.tgz"}, {"d", "./d"}, {"e", "npm:@s/e@1"}}}});
  EXPECT_THAT(lockfile.linked_folders(), ElementsAre("p/b"));
  EXPECT_THAT(lockfile.copied_paths(), ElementsAre("p/a/c.tgz", "p/a/d"));
  for (const char* source : {"file:../x", "link:/etc", "https://other.invalid/x.tgz"})
    EXPECT_THROW(lockfile.add_local_dependencies("", {{"dependencies", {{"x", source}}}}), evidence::Inconclusive);
}

TEST(GatewayRegistry, LeadsOnlyToPackagesOnTheOperatorsHosts) {
  const Registry settings(Json{{"registries", {{"", "https://all.invalid/"}, {"@s", "https://own.invalid/npm/"}}},
                               {"credentials", {{"//own.invalid/npm/:_authToken", "secret"}}}});
  const GatewayRegistry registry(settings);
  EXPECT_EQ(registry.requests_for("@s/a").at(0).url, "https://own.invalid/npm/@s%2fa");
  EXPECT_EQ(registry.requests_for("@s/a/-/a-1.0.0.tgz").at(0).headers.at("Authorization"), "Bearer secret");
  EXPECT_FALSE(registry.requests_for("a/-/a-1.0.0.tgz").at(0).headers.contains("Authorization"));
  for (const char* path : {"-/whoami", "-/npm/v1/tokens", "x/a/-/a-1.0.0.tgz", "@s/a/-/b-1.0.0.tgz", ""})
    EXPECT_THAT(registry.requests_for(path), testing::IsEmpty()) << path;
  EXPECT_FALSE(registry.is_artifact("@s-/a"));

  EXPECT_EQ(registry.request_for_listed("https://own.invalid/files/1").value().headers.at("Authorization"),
            "Bearer secret");
  for (const char* url : {"https://other.invalid/a.tgz", "http://own.invalid/a.tgz", "https://own.invalid:1/a.tgz",
                          "https://own.invalid@other.invalid/a.tgz", "https://own.invalid.other.invalid/a.tgz"})
    EXPECT_FALSE(registry.request_for_listed(url)) << url;
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
