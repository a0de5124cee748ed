#include <gmock/gmock.h>

#include "base/encoding.hpp"
#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/packages/lockfile.hpp"
#include "ecosystems/javascript/packages/registry.hpp"
#include "ecosystems/javascript/runtime/node_release.hpp"
#include "ecosystems/javascript/runtime/workflow_node.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

TEST(VersionRange, ReadsWhatNpmWrites) {
  // The range, a version within it, and one just outside.
  const std::vector<std::array<const char*, 3>> cases{
      {">= 18", "18.0.0", "17.9.9"},          {"^20.19 || >=22.12", "20.20.2", "22.11.0"},
      {"~1.2.3", "1.2.9", "1.3.0"},           {"^0.2.3", "0.2.9", "0.3.0"},
      {"18.x", "18.20.5", "19.0.0"},          {"v24.4.0", "24.4.0", "24.4.1"},
      {"16 - 18.2", "18.2.9", "18.3.0"},      {">16 <=20", "20.9.0", "16.9.0"},
      {">=14.0.0-0 <15", "14.0.0", "15.0.0"},
  };
  for (const auto& [text, inside, outside] : cases) {
    const VersionRange range = VersionRange::parse(text).value();
    EXPECT_TRUE(range.contains(Version::parse(inside).value())) << text;
    EXPECT_FALSE(range.contains(Version::parse(outside).value())) << text;
  }
  EXPECT_FALSE(VersionRange::parse("newest"));
}

TEST(NodeRelease, PrefersTheLongTermReleaseOfTheCommitsTime) {
  EXPECT_EQ(lts_major_at(std::chrono::sys_days(2024y / 10 / 15)), 20U);
  EXPECT_EQ(lts_major_at(std::chrono::sys_days(2024y / 11 / 15)), 22U);
  EXPECT_EQ(lts_major_at(std::chrono::sys_days(2028y / 1 / 1)), 27U);
  const std::vector<Version> releases{{18, 20}, {20, 1}, {22, 3}, {22, 9}, {23, 1}, {24, 4}, {25, 8}, {26, 1}};
  const auto best = [&](const char* range, std::uint32_t era) {
    const NodeRequirement wanted{VersionRange::parse(range).value(), era};
    std::vector<Version> suitable;
    std::ranges::copy_if(releases, std::back_inserter(suitable), std::bind_front(&NodeRequirement::suits, wanted));
    return std::ranges::min(suitable, std::bind_front(&NodeRequirement::prefers, wanted)).text();
  };
  EXPECT_EQ(best(">=18", 22), "22.9.0");
  EXPECT_EQ(best(">=23", 22), "24.4.0");
  EXPECT_EQ(best("25", 24), "25.8.0");
  EXPECT_EQ(best("<20", 26), "18.20.0");
}

TEST(NodeRelease, ReadsPins) {
  for (const char* pin : {"22", "v22.3", "lts/jod", "LTS/Jod\r\n", "lts/*", "\xEF\xBB\xBF# for CI\n22 # LTS\n"}) {
    const VersionRange range = parse_node_pin(pin, 22).value();
    EXPECT_TRUE(range.contains({22, 3})) << pin;
    EXPECT_FALSE(range.contains({24})) << pin;
  }
}

std::vector<std::string> package_ids(const Lockfile& lockfile) {
  std::vector<std::string> ids;
  for (const Package& package : lockfile.packages()) ids.push_back(package.id());
  return ids;
}

TEST(Lockfile, ListsWhatThisPlatformNeedsFromARegistry) {
  EXPECT_THAT(package_ids(Lockfile::read_npm(R"({"lockfileVersion": 3, "packages": {
    "node_modules/alias": {"name": "@s/real", "version": "1.0.0"},
    "node_modules/alias/node_modules/inner": {"version": "1.0.0", "inBundle": true},
    "node_modules/mac": {"version": "1.0.0", "os": ["darwin"]},
    "node_modules/musl": {"version": "1.0.0", "os": ["linux"], "libc": ["musl"]},
    "node_modules/unix": {"version": "2.0.0", "os": ["!win32"]},
    "node_modules/w": {"resolved": "packages/w", "link": true}}})")),
              ElementsAre("@s/real@1.0.0", "unix@2.0.0"));
  EXPECT_THAT(package_ids(Lockfile::read_pnpm("lockfileVersion: '6.0'\r\npackages:\r\n"
                                              "  /@s/a@1.0.0(@s/peer@2.0.0):\r\n    resolution: {}\r\n")),
              ElementsAre("@s/a@1.0.0"));
}

TEST(Lockfile, RefusesWhatLiesOutsideOrIsMalformed) {
  using evidence::Reason;
  const std::vector<std::pair<const char*, Reason>> cases{
      {R"("node_modules/a": {"resolved": "../a", "link": true})", Reason::non_registry_dependency},
      {R"("node_modules/a": {"resolved": "file:/etc/a.tgz"})", Reason::non_registry_dependency},
      {R"("node_modules/a": {"version": "1.0.0", "resolved": "https://cdn.invalid/a-1.0.0.tgz"})",
       Reason::non_registry_dependency},
      {R"("": {"dependencies": {"a": "https://cdn.invalid/a"}},
          "node_modules/a": {"version": "1.0.0", "resolved": "https://cdn.invalid/a",
                             "integrity": "sha1-2jmj7l5rSw0yVb/vlWAYkK/YBwk="})",
       Reason::non_registry_dependency},
      {R"("node_modules/a": {"version": "1.0.0/../../x"})", Reason::damaged_lockfile},
      {R"("node_modules/a": {"name": "../b", "version": "1.0.0"})", Reason::damaged_lockfile},
      {R"("node_modules/a": {"version": "1.0.0", "integrity": "sha512-short"})", Reason::damaged_lockfile},
  };
  for (const auto& [entry, reason] : cases) {
    const std::string text = fmt::format(R"({{"lockfileVersion": 3, "packages": {{{}}}}})", entry);
    EXPECT_THAT([&] { Lockfile::read_npm(text); },
                testing::Throws<evidence::Inconclusive>(testing::Property(&evidence::Inconclusive::reason, reason)))
        << entry;
  }
}

TEST(Registry, SendsCredentialsOnlyWhereTheyBelong) {
  const Registry registry(Json::parse(R"({
    "registries": {"": "https://public.invalid/", "@own": "https://own.invalid/npm/"},
    "credentials": {"//own.invalid/npm/:username": "me", "//own.invalid/npm/:_password": "cGFzcw==",
                    "//public.invalid.example/:_authToken": "other"}})"));
  const auto scoped = registry.request_for({"@own/a", "1.0.0"});
  EXPECT_EQ(scoped.url, "https://own.invalid/npm/@own/a/-/a-1.0.0.tgz");
  EXPECT_EQ(scoped.headers.at("Authorization"), "Basic " + base::to_base64("me:pass"));
  EXPECT_THAT(registry.request_for({"a", "1.0.0"}).headers, testing::IsEmpty());
  EXPECT_EQ(registry.request_for({"@own/a", "1.0.0"}, "https://own.invalid/files/1").headers, scoped.headers);
  EXPECT_THAT(registry.request_for({"@own/a", "1.0.0"}, "https://own.invalid:8/npm/1").headers, testing::IsEmpty());
}

TEST(Manifest, OrdersDependenciesFirstDespiteCycles) {
  const auto needing = [](const char* name, const char* needed) {
    return Manifest{name, {{"name", name}, {"dependencies", {{needed, "*"}}}}};
  };
  std::string order;
  for (const Manifest& package :
       dependencies_first({needing("a", "c"), needing("b", "b"), needing("c", "d"), needing("d", "c")})) {
    order += package.name();
  }
  EXPECT_EQ(order, "dcab");
}

TEST(NodeReleases, AreNoOlderThanWhatTheProjectsCiRunsOn) {
  EXPECT_EQ(oldest_node_in_workflow("with:\r\n  node-version: '22.x' # was 18\r\n", 24), 22U);
  EXPECT_EQ(oldest_node_in_workflow("node: [24, 20.1,\n lts/*]\nnode-version: ${{ matrix.node }}\n", 24), 20U);
  EXPECT_EQ(oldest_node_in_workflow("node-version:\n  - 24\n  - 22\nos:\n  - 11\n", 24), 22U);
  EXPECT_EQ(oldest_node_in_workflow("node:\n  timeout-minutes: 10\nnode-version-file: .nvmrc\n", 24), std::nullopt);
  const NodeRequirement wanted{.era = 24, .oldest_tested = 22};
  EXPECT_FALSE(wanted.suits({20, 20, 0}));
  EXPECT_TRUE(wanted.suits({22, 0, 0}));
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
