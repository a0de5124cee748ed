#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include "base/cache.hpp"
#include "base/json.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "base/yaml.hpp"
#include "support/files.hpp"

namespace proofgate::base {
namespace {

using namespace std::chrono_literals;

TEST(Printable, KeepsTextAndDropsWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[1;31mb\x1b[0m\x1b]0;title\ac\r\n\td é"), "abc\n\td é");
  EXPECT_EQ(printable("\xff"), "\uFFFD");
}

RC_GTEST_PROP(Printable, GivesUtf8WithNoControlCharacter, (const std::string& bytes)) {
  const std::string text = printable(bytes);
  RC_ASSERT(std::ranges::none_of(text, [](unsigned char byte) { return byte < 32 && byte != '\n' && byte != '\t'; }));
  RC_ASSERT(parse_json(dump_json(text)) == text);
  RC_ASSERT(printable(text) == text);
}

TEST(Text, CutsBetweenCharactersAndCountsUtf16Units) {
  EXPECT_EQ(utf16_length("a😀"), 3U);
  EXPECT_EQ(head("a😀b", 2), "a");
  EXPECT_EQ(tail("a😀b", 2), "b");
}

TEST(Json, RefusesRepeatedNamesAndDeepNesting) {
  EXPECT_THROW(parse_json(R"({"a":1,"a":2})"), JsonError);
  EXPECT_EQ(parse_json(R"({"a":1,"a":2})", RepeatedNames::last_wins).at("a"), 2);
  EXPECT_THROW(parse_json(std::string(100, '[') + std::string(100, ']')), JsonError);
}

TEST(Process, PassesArgumentsUnreadAndKeepsToItsDeadline) {
  EXPECT_EQ(run_process({.arguments = {"echo", "$HOME; *"}}, Deadline(1min)).output, "$HOME; *\n");
  EXPECT_THROW(run_process({.arguments = {"sleep", "100"}}, Deadline(50ms)), TimedOut);
  EXPECT_THROW(run_process({.arguments = {"yes"}, .max_output_bytes = 1000}, Deadline(1min)), OutputTooLarge);
}

TEST(Cache, KeepsNothingOfAnEntryThatFailed) {
  const test::TemporaryFolder folder;
  const Cache cache(folder / "cache");
  const auto fail_midway = [](const fs::path& entry) {
    write_file(entry / "half", "x");
    throw Error("stopped");
  };
  EXPECT_THROW(cache.find_or_make("kind", "key", fail_midway), Error);
  EXPECT_FALSE(cache.find("kind", "key"));
  EXPECT_THAT(list_folder(cache.root() / "drafts"), testing::IsEmpty());
}

TEST(Cache, CollectsTheLeastRecentlyUsedAndNothingInUse) {
  const test::TemporaryFolder folder;
  const Cache cache(folder / "cache");
  const auto make = [&](const char* key, std::chrono::hours age) {
    auto entry =
        cache.find_or_make("kind", key, [](const fs::path& path) { write_file(path / "f", std::string(k_mib, 'x')); });
    last_write_time(entry.path, fs::file_time_type::clock::now() - age);
    return entry;
  };
  const auto in_use = make("oldest", 3h);
  make("old", 2h);
  make("new", 1h);
  cache.collect(5 * k_mib / 2);
  EXPECT_THAT(list_folder(cache.root() / "kind"), testing::ElementsAre(cache.root() / "kind/new", in_use.path));
}

TEST(Yaml, TakesTheLastDocumentAndBoundsAliases) {
  EXPECT_EQ(parse_yaml("a: 0\n---\na: &x [1, '2', true]\nb: *x\n"),
            Json::parse(R"({"a":[1,"2",true],"b":[1,"2",true]})"));
  std::string doubling = "a0: &a0 [x, x]\n";
  for (int level = 1; level < 40; ++level) doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THROW(parse_yaml(doubling), JsonError);
  EXPECT_THROW(parse_yaml(std::string(1000, '[')), JsonError);
  EXPECT_THROW(parse_yaml("a: 1\na: 2\n"), JsonError);
}

}  // namespace
}  // namespace proofgate::base
