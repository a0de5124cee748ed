#include <gmock/gmock.h>

#include "ecosystems/rust/tests/graft.hpp"
#include "ecosystems/rust/tests/splice.hpp"
#include "ecosystems/rust/tests/suite.hpp"
#include "ecosystems/rust/toml.hpp"
#include "evidence/weakening.hpp"
#include "support/commits.hpp"

namespace proofgate::ecosystems::rust::weakened_tests_test {
namespace {

using test::Files;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* k_library = R"rs(//! Sums.
/// ```
/// assert_eq!(calc::sum(1, 1), 2);
/// ```
pub fn sum<'a>(a: i32, b: i32) -> i32 { let _ = ('{', r#"#[test] "}"#); a + b }
/* #[cfg(test)] /* nested */ { */
#[cfg(any(test, feature = "x"))]
pub fn shared() {}
#[cfg(test)]
mod checks;
#[cfg(test)]
mod tests {
    use super::{sum};
    #[test]
    fn negatives() {
        assert_eq!(sum(-1, 2), 1);
    }
}
)rs";

class RustTests : public testing::Test {
 protected:
  Files edited(const std::string& path, const std::string& old, const std::string& replacement) const {
    Files files = first;
    std::string& text = files[path];
    text.replace(text.find(old), old.size(), replacement);
    return files;
  }

  // Each as "CODE SUBJECT".
  std::vector<std::string> findings(const std::string& path, const std::string& old, const std::string& replacement) {
    const auto before = read_cargo_tests(commits.commit(first), {}).suite;
    std::vector<std::string> texts;
    for (const auto& finding :
         evidence::weakenings(before, read_cargo_tests(commits.commit(edited(path, old, replacement)), {}).suite)) {
      for (const std::string& subject : finding.subjects)
        texts.push_back(fmt::format("{} {}", base::name_of(finding.code), subject));
    }
    return texts;
  }

  test::Commits commits;
  Files first{{"Cargo.toml", "[package]\nname = 'calc'\n[workspace]\nmembers = ['m']\n"},
              {"m/Cargo.toml", "[package]\nname = 'm'\n"},
              {"m/src/lib.rs", "#[tokio::test]\nasync fn alone() {}\n"},
              {"src/lib.rs", k_library},
              {"src/checks.rs", "#[test]\nfn zero() { assert!(1 > 0); }\n"},
              {"tests/it.rs", "#[test]\nfn it() {}\n"}};
};

TEST_F(RustTests, OwnTheDataThatOnlyTheyReadAndMayGainAssertions) {
  first["m/src/lib.rs"] =
      "const RATES: &str = include_str!(\"rates.txt\");\n#[cfg(test)]\nmod tests {\n  #[test]\n"
      "  fn reads() {\n    assert_eq!(include_str!(\"sums.expected.txt\"), include_str!(\"rates.txt\"));\n  }\n}\n";
  first["m/src/rates.txt"] = first["m/src/sums.expected.txt"] = "1";
  EXPECT_THAT(findings("m/src/sums.expected.txt", "1", "2"), ElementsAre("TESTS_MODIFIED m/src/sums.expected.txt"));
  EXPECT_THAT(findings("m/src/rates.txt", "1", "2"), IsEmpty());
  EXPECT_THAT(findings("m/src/lib.rs", "    assert_eq!", "    assert!(true);\n    assert_eq!"), IsEmpty());
}

TEST_F(RustTests, AreFilesModulesFunctionsAndExamples) {
  std::vector<std::string> keys;
  for (const auto& [key, file] : read_cargo_tests(commits.commit(first), {}).suite.tests) keys.push_back(key);
  EXPECT_THAT(keys, ElementsAre("m/src/lib.rs#alone()", "src/checks.rs", "src/lib.rs#checks", "src/lib.rs#sum() (doc)",
                                "src/lib.rs#tests", "tests/it.rs"));
}

TEST_F(RustTests, MayGrowAndTheCodeMayChange) {
  EXPECT_THAT(findings("src/lib.rs", "a + b", "b + a"), IsEmpty());
  EXPECT_THAT(findings("src/lib.rs", "//! Sums.", "//! Adds.\n\n"), IsEmpty());
  EXPECT_THAT(findings("src/lib.rs", "{sum};", "{shared, sum};\n#[test] fn more() { shared() }"), IsEmpty());
  EXPECT_THAT(findings("src/lib.rs", "2), 1);", "2),\n 1); // Why.\n assert!(true);"), IsEmpty());
  EXPECT_THAT(findings("Cargo.toml", "[workspace]", "[[bench]]\nname = 'b'\nharness = false\n[workspace]"), IsEmpty());
}

TEST_F(RustTests, AreWeakenedInTheCode) {
  EXPECT_THAT(findings("src/lib.rs", "2), 1)", "2), 3)"), ElementsAre("TESTS_MODIFIED src/lib.rs#tests"));
  EXPECT_THAT(findings("src/lib.rs", "2), 1);", "2), 1); assert!({ return; });"), Not(IsEmpty()));
  EXPECT_THAT(findings("src/lib.rs", "    #[test]", "#[test]\n#[ignore]"), Contains("TESTS_SKIPPED src/lib.rs#tests"));
  EXPECT_THAT(findings("src/lib.rs", "    #[test]", ""), Contains("TESTS_REMOVED src/lib.rs#tests"));
  EXPECT_THAT(findings("src/lib.rs", "mod checks;", "fn f() {}"), Contains("TESTS_REMOVED src/checks.rs"));
  EXPECT_THAT(findings("src/lib.rs", "/// ```", "/// ```ignore"), Contains("TESTS_SKIPPED src/lib.rs#sum() (doc)"));
  EXPECT_THAT(findings("src/lib.rs", "/// ```", "/// ```text"), ElementsAre("TESTS_REMOVED src/lib.rs#sum() (doc)"));
  EXPECT_THAT(findings("src/checks.rs", "1 > 0", "true"), ElementsAre("TESTS_MODIFIED src/checks.rs"));
  EXPECT_THAT(findings("tests/it.rs", "", "#![cfg(any())]\n"), Contains("TESTS_SKIPPED tests/it.rs"));
  EXPECT_THAT(findings("tests/new.rs", "", "#[test] fn a() { std::process::exit(0) }"),
              ElementsAre("TESTS_MODIFIED tests/new.rs"));
}

TEST_F(RustTests, AreWeakenedInTheSettings) {
  for (const char* setting : {"autotests = false", "[lib]\ntest = false", "[lib]\ndoctest = false",
                              "[[test]]\nname = 'it'\nharness = false", "[profile.test]\noverflow-checks = false"}) {
    EXPECT_THAT(findings("Cargo.toml", "[workspace]", fmt::format("{}\n[workspace]", setting)),
                ElementsAre(HasSubstr("TEST_CONFIG_CHANGED Cargo.toml#")));
  }
  EXPECT_THAT(findings(".cargo/config.toml", "", "target.'cfg(unix)'.runner = 'true'"),
              ElementsAre("TEST_CONFIG_CHANGED .cargo/config.toml"));
  EXPECT_THAT(findings("Cargo.toml", "['m']", "[]"), ElementsAre("TESTS_REMOVED m/src/lib.rs#alone()"));
}

TEST_F(RustTests, AreTakenFromAnotherCommitWithTheirSettingsAndCrates) {
  Files own = edited("src/lib.rs", "2), 1)", "2), 3)");
  own["Cargo.toml"] += "[lib]\ntest = false\nname = 'kept'\n";
  own["tests/own.rs"] = "";
  first["m/Cargo.toml"] += "[dev-dependencies]\nitoa = '1'\nnear = {path = '../near', version = '1'}\n";
  const source::Tree other = commits.commit(first);
  const CargoGraft graft = plan_test_graft(commits.commit(own), other, {});
  EXPECT_THAT(graft.files.taken, ElementsAre("src/checks.rs", "tests/it.rs"));
  EXPECT_THAT(graft.files.removed, ElementsAre("tests/own.rs"));
  EXPECT_EQ(graft.files.manifests.at("src/lib.rs"), k_library);
  EXPECT_EQ(read_toml(graft.files.manifests.at("Cargo.toml"), "")["lib"], (Json{{"name", "kept"}}));
  EXPECT_EQ(read_toml(graft.files.manifests.at("m/Cargo.toml"), "")["dev-dependencies"], (Json{{"itoa", "1"}}));
  EXPECT_TRUE(graft.adds_dependencies);
}

TEST(RustSplice, KeepsTheCodeAndTakesTheTests) {
  EXPECT_EQ(with_tests_of("mod a { fn f() { 1 } #[test] fn own() {} }", "mod a { fn f() { 2 } #[test] fn t() {} }"),
            "mod a { fn f() { 1 }  \n#[test] fn t() {}\n}");
  EXPECT_EQ(with_tests_of("fn t() { off }", "#[test] fn t() { on }"), "#[test] fn t() { on }");
  EXPECT_EQ(with_tests_of("fn helper() { 1 }", "#[cfg(test)] fn helper() { 2 }"), "fn helper() { 1 }");
  EXPECT_EQ(with_tests_of("impl A { pub const fn f() {} }", "impl A { /// ```\n/// x\n/// ```\nfn f() { 2 } }"),
            "impl A { /// ```\n/// x\n/// ```\npub const fn f() {} }");
  EXPECT_EQ(with_tests_of("//! ```\n//! own\n//! ```\nfn f() {}", ""), "//! Documented.\nfn f() {}");
  EXPECT_EQ(with_tests_of("mod a;", "mod a; #[cfg(test)] #[macro_use] mod m;"),
            "\n#[cfg(test)] #[macro_use] mod m;\nmod a;");
}

}  // namespace
}  // namespace proofgate::ecosystems::rust::weakened_tests_test
