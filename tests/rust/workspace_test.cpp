#include "ecosystems/rust/workspace.hpp"

#include <gmock/gmock.h>

#include "ecosystems/rust/rust.hpp"
#include "ecosystems/rust/settings.hpp"
#include "ecosystems/rust/stubs.hpp"
#include "ecosystems/rust/toolchain.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::rust::workspace_test {
namespace {

using test::Files;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

constexpr const char* k_package = "[package]\nname = 'p'\n";

class CargoWorkspaces : public testing::Test {
 protected:
  Workspace read(const Files& files, const std::string& folder = "") {
    return WorkspaceReader(commits.commit(files)).read(folder);
  }

  Files stubs(const Files& files) {
    const source::Tree tree = commits.commit(files);
    return stub_files(WorkspaceReader(tree).read(""), tree);
  }

  std::string refusal(const Files& files) {
    const source::Tree tree = commits.commit(files);
    try {
      ecosystem().open(tree.below(""), {});
    } catch (const evidence::Inconclusive& refused) {
      return fmt::format("{} {}", base::name_of(refused.reason()), refused.what());
    }
    return "none";
  }

  test::Commits commits;
};

TEST_F(CargoWorkspaces, HoldWhatTheyListAndWhatThatDependsOn) {
  const Files files{{"w/Cargo.toml",
                     "[workspace]\nmembers = ['crates/*']\nexclude = ['crates/old']\n"
                     "dependencies.far.path = '../far'"},
                    {"w/crates/a/Cargo.toml",
                     "dependencies.far.workspace = true\n"
                     "[target.'cfg(unix)'.dev-dependencies]\nb.path = '../../b/'"},
                    {"w/crates/old/Cargo.toml", k_package},
                    {"w/b/Cargo.toml", k_package},
                    {"far/Cargo.toml", k_package}};
  const Workspace workspace = read(files, "w");
  EXPECT_THAT(workspace.members, ElementsAre("w", "w/b", "w/crates/a"));
  EXPECT_THAT(workspace.manifests, ElementsAre(Key("far"), Key("w"), Key("w/b"), Key("w/crates/a")));
  std::vector<std::string> projects;
  for (const Found& found : discover_workspaces(commits.commit(files))) projects.push_back(found.folder);
  EXPECT_THAT(projects, ElementsAre("far", "w", "w/crates/old"));
}

TEST_F(CargoWorkspaces, GiveStubsThatOnlyDependenciesChange) {
  const Files plain{{"Cargo.toml", "[package]\nname = 'p'\n[dependencies]\nitoa = {version = '1', features = ['a']}\n"},
                    {"src/lib.rs", "secret"},
                    {"build.rs", "secret"}};
  const Files expected = stubs(plain);
  EXPECT_THAT(expected, ElementsAre(Key("Cargo.toml"), Key("build.rs"), Key("src/lib.rs"), Key("tests/stub.rs")));
  EXPECT_THAT(expected.at("src/lib.rs"), testing::StartsWith("compile_error!"));
  Files saved = plain;
  saved["tests/new.rs"] = "";
  saved["Cargo.toml"] =
      "\xEF\xBB\xBF# Ours {\r\n\r\n[package]\r\nname = \"p\" # Short\r\ndescription = '''a\r\n} "
      "b'''\r\n[[test]]\r\nname = 'new'\r\n"
      "[dependencies]\r\nitoa = {\r\n  version = '1', # Why\r\n  features = ['a'],\r\n}\r\n";
  EXPECT_EQ(stubs(saved), expected);
}

TEST_F(CargoWorkspaces, AreRefusedWithTheCause) {
  EXPECT_THAT(refusal({{"Cargo.toml", "[package]\nname =\n"}}), HasSubstr("Cargo.toml, line 2"));
  EXPECT_THAT(refusal({{"Cargo.toml", k_package}, {"Cargo.lock", "<<<<<<< HEAD\n"}}),
              HasSubstr("DAMAGED_LOCKFILE Cargo.lock, line 1"));
  EXPECT_THAT(refusal({{"Cargo.toml", "dependencies.a.path = '../a'"}}),
              HasSubstr("NON_REGISTRY_DEPENDENCY The dependency a is at ../a"));
  EXPECT_THAT(refusal({{"Cargo.toml", "dependencies.a.git = 'https://u:pw@example.invalid/a'"}}),
              HasSubstr("comes from https://example.invalid/a"));
}

TEST_F(CargoWorkspaces, LoseTheSettingsThatStartProgramsOrRedirect) {
  const Files files{
      {"Cargo.toml", k_package},
      {"target/debug/.fingerprint/p-1/lib-p", ""},
      {".cargo/config.toml",
       "build = {rustc-wrapper = './w', rustflags = ['-Dwarnings']}\ntarget.'cfg(unix)'.runner = 'true'\n"
       "source.crates-io.replace-with = 'mirror'\nregistries.r = {index = 'i', credential-provider = './c'}"}};
  const Workspace workspace = read(files);
  EXPECT_THAT(dropped_settings(workspace),
              ElementsAre(HasSubstr("rustc-wrapper"), HasSubstr("source"), HasSubstr("runner")));
  EXPECT_EQ(settings_with_only(workspace, {"build"}).at(".cargo/config.toml"),
            "\"build\" = {\"rustflags\" = [\"-Dwarnings\"]}\n\"registries\" = {\"r\" = {\"index\" = \"i\"}}\n");
  const CheckoutChanges changes = checkout_changes(workspace, commits.commit(files));
  EXPECT_THAT(changes.replaced.at(".cargo/config.toml"), Not(HasSubstr("mirror")));
  EXPECT_THAT(changes.omitted, ElementsAre("target/debug/.fingerprint/p-1/lib-p"));
}

TEST_F(CargoWorkspaces, GetDebugInformationOnlyIfTheyAsk) {
  EXPECT_TRUE(overriding_variables(read({{"Cargo.toml", k_package}})).contains("CARGO_PROFILE_DEV_DEBUG"));
  EXPECT_FALSE(
      overriding_variables(read({{"Cargo.toml", "profile.dev.debug = 1"}})).contains("CARGO_PROFILE_DEV_DEBUG"));
}

TEST_F(CargoWorkspaces, AskForAToolchain) {
  const auto origin = [&](Files files, int lockfile_version = 3) {
    files.try_emplace("a/Cargo.toml", k_package);
    return toolchain_request(read(files, "a"), lockfile_version).origin;
  };
  EXPECT_EQ(origin({}), "1.68 or later");
  EXPECT_EQ(origin({}, 4), "1.78 or later");
  EXPECT_EQ(origin({{"a/Cargo.toml", "package.edition = '2024'"}}), "1.85 or later");
  EXPECT_EQ(origin({{"a/Cargo.toml", "workspace.package.rust-version = '1.100'"}}), "1.100 or later");
  EXPECT_EQ(origin({{"rust-toolchain",
                     "\xEF\xBB\xBF"
                     "1.80.1\r\n"}}),
            "rust-toolchain asks for 1.80.1");
  EXPECT_EQ(origin({{"a/rust-toolchain.toml", "toolchain.channel = 'nightly-2026-01-31-x86_64-unknown-linux-gnu'"}}),
            "a/rust-toolchain.toml asks for nightly-2026-01-31");
  EXPECT_THAT(origin({{"rust-toolchain", "../../x"}}), HasSubstr("of its own"));
}

TEST(CargoCommands, SayHowToCompileTheDependencies) {
  using Words = std::vector<std::string>;
  EXPECT_THAT(dependency_builds(
                  "cargo clippy --workspace && X=1 cargo test -p a --features 'b c' --release -- --all | tee; make"),
              ElementsAre(Words{"check", "--workspace"},
                          Words{"build", "-p", "a", "--features", "b c", "--release", "--all-targets"}));
}

}  // namespace
}  // namespace proofgate::ecosystems::rust::workspace_test
