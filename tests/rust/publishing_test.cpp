#include "ecosystems/rust/publishing.hpp"

#include <gmock/gmock.h>

#include "shell/effects.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::rust::publishing_test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class CargoPublishing : public testing::Test {
 protected:
  void SetUp() override {
    const test::Files files{
        {"Cargo.toml", "[workspace]\nmembers = ['crates/*']\npackage.version = '1.2.3'"},
        {".cargo/config.toml",
         "[alias]\nship = 'out -p a'\nout = ['publish']\nloop = 'loop'\nxtask = 'run -p xtask --'"},
        {".gitignore", "*.gen\n"},
        {"crates/a/Cargo.toml", "package = {name = 'a', version.workspace = true, include = ['/src/*.gen']}"},
        {"crates/a/src/x.gen", ""},
        {"crates/a/notes.txt", ""},
        {"crates/b/Cargo.toml", "package = {name = 'b', exclude = ['/Cargo.toml', 'data/big']}"},
        {"crates/b/x.gen", ""},
        {"crates/b/data/big", ""},
        {"crates/b/target/debug/b", ""},
        {"crates/b/new.rs", ""},
        {"crates/c/Cargo.toml", "package = {name = 'c', publish = false}"}};
    for (const auto& [path, content] : files) base::write_file(top / path, content);
  }

  shell::Effects effects(const std::string& command) const {
    shell::Surroundings around{.variables = {{"PWD", {top}}}};
    read_cargo_tasks(around);
    return shell::effects_of(command, around).effects;
  }

  std::vector<std::string> shipped(const std::string& command) const {
    std::vector<std::string> folders;
    for (const shell::Effect& effect : effects(command)) {
      if (effect.shipment) folders.push_back(fs::path(effect.shipment->folder.text).lexically_relative(top));
    }
    return folders;
  }

  test::Commits commits;
  fs::path top = commits.folder();
};

TEST_F(CargoPublishing, ShipsTheCratesThatACommandPicks) {
  for (const char* command : {"cargo publish -p a", "cargo +stable publish --package=a", "cargo ship",
                              "cd crates/a && cargo publish", "cargo publish --manifest-path crates/a/Cargo.toml"})
    EXPECT_THAT(shipped(command), ElementsAre("crates/a")) << command;
  EXPECT_THAT(shipped("cargo publish --workspace"), ElementsAre("crates/a", "crates/b"));
  EXPECT_THAT(shipped("cargo xtask release"), ElementsAre("."));
  for (const char* command : {"cargo ship --dry-run", "cargo publish -n", "cargo package", "cargo bench --release"})
    EXPECT_THAT(shipped(command), IsEmpty()) << command;
  EXPECT_EQ(effects("cargo loop").back().reach, shell::Reach::grave);
  EXPECT_THAT(names_of_crate(top / "crates/a"), ElementsAre("a", "1.2.3", "v1.2.3", "a@1.2.3"));
}

TEST_F(CargoPublishing, PacksIgnoredFilesOnlyWhereTheyAreIncluded) {
  const source::WorkingTree tree(top, base::Deadline(std::chrono::minutes(1)));
  EXPECT_THAT(crate_untracked_files(tree, top / "crates/a"), ElementsAre("src/x.gen"));
  EXPECT_THAT(crate_untracked_files(tree, top / "crates/b"), ElementsAre("new.rs"));
}

}  // namespace
}  // namespace proofgate::ecosystems::rust::publishing_test
