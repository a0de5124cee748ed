#include <re2/re2.h>

#include "base/text.hpp"
#include "hooks/command_files.hpp"
#include "hooks/transcripts/rows.hpp"
#include "hooks/transcripts/transcript.hpp"

namespace proofgate::hooks {
namespace {

const Json& content_of(const Json& row) { return base::member(base::member(row, "message"), "content"); }

// Null unless the row is a tool's result.
const Json& tool_result_in(const Json& row) {
  static const Json none;
  const Json& content = content_of(row);
  return content.is_array() && !content.empty() && base::member(content[0], "type") == "tool_result" ? content[0]
                                                                                                     : none;
}

// Older versions name no origin, and mark their own rows as meta.
bool is_from_user(const Json& row) {
  const auto is_one_of = [](const Json& value, std::initializer_list<const char*> names) {
    return value.is_null() || base::contains(names, value);
  };
  return base::member(row, "isMeta") != true && base::member(row, "promptSource") != "system" &&
         is_one_of(base::member(row, "turnOrigin"), {"human", "sdk"}) &&
         is_one_of(base::member(row, "commandMode"), {"prompt"}) &&
         is_one_of(base::member(base::member(row, "origin"), "kind"), {"human"});
}

class ClaudeTranscript final : public Transcript {
 public:
  explicit ClaudeTranscript(const HostEvent& event) : event_(event) {}

  std::optional<PromptRow> find_prompt(const SoughtPrompt& prompt, std::size_t max_bytes) const override {
    RowsFromEnd rows(event_.transcript, max_bytes);
    for (Json row, later; !(row = rows.next({prompt.turn, R"("turnPromptId")", R"("queued_command")"})).is_null();) {
      const Json& queued = base::member(row, "attachment");
      if (base::member(queued, "type") == "queued_command" &&
          app::digest_of(text_in(base::member(queued, "prompt"))) == prompt.digest)
        return PromptRow{is_from_user(queued) && is_from_user(row)};
      if (base::member(row, "type") != "user" || base::member(row, "isSidechain") == true) continue;
      const std::string text = text_in(content_of(row));
      const bool has_its_text = app::digest_of(text) == prompt.digest;
      // In a fork every copied row has the new prompt's promptId.
      const Json& turn = base::member(row, "turnPromptId");
      if (has_its_text && (turn.is_null() || turn == prompt.turn)) return PromptRow{is_from_user(row)};
      if (turn == prompt.turn && is_from_user(row) && prompt.is_only_one_of_turn)
        return PromptRow{true, expansions(text, later)};
      if (!turn.is_null()) break;
      later = std::move(row);
    }
    return std::nullopt;
  }

  // After a call that the user refused, it is what the agent said before the call.
  std::string last_agent_message() const override {
    RowsFromEnd rows(event_.transcript, k_quick_look_bytes);
    for (Json row; !(row = rows.next({R"("type":"assistant")", R"("type":"user")"})).is_null();) {
      if (base::member(row, "isSidechain") == true) continue;
      std::string text = text_in(content_of(row));
      if (base::member(row, "type") == "assistant" && !text.empty()) return text;
      const bool is_refusal =
          base::member(tool_result_in(row), "is_error") == true || text.starts_with("[Request interrupted");
      if (base::member(row, "type") == "user" && !is_refusal) break;
    }
    return "";
  }

  std::optional<std::vector<std::string>> ancestors() const override {
    if (RowsFromEnd(event_.transcript, k_deep_look_bytes).next({R"("promptId")"}).is_null()) return std::nullopt;
    std::vector<std::string> ids;
    RowsFromEnd rows(event_.transcript, k_deep_look_bytes);
    for (Json row; !(row = rows.next({R"("requestSessionId")"})).is_null();) {
      const auto id = base::string_member(row, "requestSessionId");
      if (id && id != event_.conversation_id && !base::contains(ids, *id)) ids.push_back(*id);
    }
    return ids;
  }

 private:
  std::vector<Expansion> expansions(const std::string& prompt, const Json& next_row) const {
    static const RE2 command("<command-name>/([^<]+)</command-name>");
    static const RE2 skill_folder("^Base directory for this skill: .*\n");
    std::string name;
    if (base::member(next_row, "turnCompanion") != true || !RE2::PartialMatch(prompt, command, &name)) return {};
    std::string text = text_in(content_of(next_row));
    RE2::Replace(&text, skill_folder, "");
    std::vector<fs::path> folders = folders_above(event_.request.folder, {".claude/commands", ".claude/skills"});
    // The transcript is in projects/NAME of the user's own folder.
    for (const char* own : {"commands", "skills", "plugins"})
      folders.push_back(event_.transcript.parent_path().parent_path().parent_path() / own);
    return {{std::move(text), command_files(folders, name)}};
  }

  const HostEvent& event_;
};

}  // namespace

std::unique_ptr<Transcript> claude_transcript(const HostEvent& event) {
  return std::make_unique<ClaudeTranscript>(event);
}

}  // namespace proofgate::hooks
