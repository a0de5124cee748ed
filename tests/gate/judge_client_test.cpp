#include "gate/judges/judge_client.hpp"

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace proofgate::gate {
namespace {

Reply stand_in_reply(std::string_view text) {
  const Json limit = closed_object_schema(
      {{"kind", {{"type", "string"}, {"enum", {"path", "verb"}}}}, {"turn", {{"type", {"integer", "null"}}}}});
  const Prompt prompt{.schema = closed_object_schema({{"limits", {{"type", "array"}, {"items", limit}}}})};
  const Judge judge{.model = "offline", .stand_in = [&](const Prompt&) { return base::parse_json(text); }};
  return ask_model(judge, prompt, base::Deadline(std::chrono::minutes(1)));
}

TEST(AskModel, SpellsEnumValuesAsTheSchemaDoes) {
  EXPECT_EQ(stand_in_reply(R"({"limits": [{"kind": "Path", "turn": 1}, {"kind": "VERB", "turn": null}]})").json,
            base::parse_json(R"({"limits": [{"kind": "path", "turn": 1}, {"kind": "verb", "turn": null}]})"));
}

TEST(AskModel, RefusesEveryOtherDifferenceFromTheSchema) {
  for (const char* text :
       {"[]", "{}", "prose", R"({"limits": {}})", R"({"limits": [], "more": 1})", R"({"limits": [{"kind": "path"}]})",
        R"({"limits": [{"kind": "paths", "turn": 1}]})", R"({"limits": [{"kind": "path", "turn": 1.5}]})"}) {
    EXPECT_THAT([&] { stand_in_reply(text); },
                testing::ThrowsMessage<RemoteError>(testing::StartsWith("The judge offline: unreadable reply")))
        << text;
  }
}

TEST(JudgeFiles, HoldWhatALauncherStarts) {
  const test::TemporaryFolder folder;
  const fs::path scope = canonical(folder.path()) / "lib/node_modules/@maker";
  base::write_file(scope / "agent/bin/agent.js", "");
  create_symlink(scope / "agent/bin/agent.js", folder / "codex");
  const auto files = judge_files({.judges = {{.api = JudgeApi::codex, .program = folder / "codex"}}});
  EXPECT_THAT(files, testing::IsSupersetOf({folder / "codex", scope}));
  for (const char* name : {"node", "config.toml", "auth.json"})
    EXPECT_EQ(std::ranges::count_if(files, [&](const fs::path& file) { return file.filename() == name; }), 1) << name;
  EXPECT_THAT(judge_files({.judges = {{.url = "http://127.0.0.1:1"}}}), testing::IsEmpty());
}

}  // namespace
}  // namespace proofgate::gate
