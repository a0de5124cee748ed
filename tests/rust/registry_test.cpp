#include "ecosystems/rust/registry.hpp"

#include <gmock/gmock.h>

#include "evidence/reason.hpp"
#include "support/files.hpp"

namespace proofgate::ecosystems::rust::registry_test {
namespace {

SparseRegistry served_from(const std::string& source) {
  return {{.served_from = source, .token = "secret"}, {}, base::Deadline(std::chrono::minutes(1))};
}

TEST(CargoRegistries, FollowTheOperatorsFilesAndVariables) {
  const test::TemporaryFolder home;
  base::write_file(home / "config.toml",
                   "source.crates-io.replace-with = 'first'\nsource.first.replace-with = 'our-mirror'\n"
                   "registries.our-mirror.index = 'sparse+https://mirror.invalid/'\nhttp.cainfo = '/ca.pem'\n");
  base::write_file(home / "credentials.toml",
                   "registry.token = 'for-publishing'\nregistries.our-mirror.token = 'filed'\n");
  base::Environment environment{{"CARGO_HOME", home.path()},
                                {"CARGO_REGISTRIES_OTHER_INDEX", "sparse+https://other.invalid/"}};
  const OperatorSettings settings = read_operator_settings(environment);
  ASSERT_EQ(settings.registries.size(), 3);
  EXPECT_EQ(settings.registries[0].served_from, "sparse+https://mirror.invalid/");
  EXPECT_EQ(settings.registries[0].token, "filed");
  EXPECT_EQ(settings.registries[1].name, "other");
  EXPECT_EQ(settings.registries[1].token, std::nullopt);
  EXPECT_EQ(settings.request.ca_file, "/ca.pem");
  EXPECT_THAT(gateway_settings(settings.registries), testing::Not(testing::HasSubstr("filed")));

  environment["CARGO_REGISTRIES_OUR_MIRROR_TOKEN"] = "set";
  EXPECT_EQ(read_operator_settings(environment).registries[0].token, "set");
  fs::remove(home / "config.toml");
  EXPECT_EQ(read_operator_settings(environment).registries[0].token, std::nullopt);
}

TEST(CargoRegistries, ServeTheIndexAndNothingElse) {
  const SparseRegistry registry = served_from("sparse+https://mirror.invalid/index");
  const auto requests = registry.requests_for("it/oa/itoa");
  ASSERT_EQ(requests.size(), 1);
  EXPECT_EQ(requests[0].url, "https://mirror.invalid/index/it/oa/itoa");
  EXPECT_EQ(requests[0].headers.at("Authorization"), "secret");
  for (const char* path : {"api/v1/me", "it/oa/%2e%2e", "crates/a/1.0.0/x.crate"})
    EXPECT_THAT(registry.requests_for(path), testing::IsEmpty()) << path;
  EXPECT_THROW(served_from("https://mirror.invalid/index.git").requests_for("1/a"), evidence::Inconclusive);
}

}  // namespace
}  // namespace proofgate::ecosystems::rust::registry_test
