#include "base/text.hpp"
#include "hooks/command_files.hpp"
#include "hooks/transcripts/rows.hpp"
#include "hooks/transcripts/transcript.hpp"

namespace proofgate::hooks {
namespace {

class GeminiTranscript final : public Transcript {
 public:
  explicit GeminiTranscript(const HostEvent& event) : event_(event) {}

  // A row tells one thing: that the prompt was a repository's command, which reaches the hook already expanded.
  bool tells_origins() const override {
    std::error_code missing;
    return is_directory(command_folders().front(), missing);
  }

  // A prompt has no id, so its turn is known by the time of its event.
  std::optional<PromptRow> find_prompt(const SoughtPrompt& prompt, std::size_t max_bytes) const override {
    RowsFromEnd rows(event_.transcript, max_bytes);
    for (Json row; !(row = rows.next({R"("type":"user")"})).is_null();) {
      if (base::string_member(row, "timestamp").value_or(prompt.turn) < prompt.turn) break;
      const std::string text = text_in(base::member(row, "content"));
      // What other hooks add follows the prompt.
      if (app::digest_of(base::cut(text, "<hook_context>").first) != prompt.digest) continue;
      const std::string typed = text_in(base::member(row, "displayContent"));
      if (!typed.starts_with('/')) return PromptRow{true};
      const std::string name = typed.substr(1, typed.find_first_of(" \t\n") - 1);
      return PromptRow{false, {{text, command_files(command_folders(), name)}}};
    }
    return std::nullopt;
  }

  std::string last_agent_message() const override {
    const Json row =
        RowsFromEnd(event_.transcript, k_quick_look_bytes).next({R"("type":"gemini")", R"("type":"user")"});
    return base::member(row, "type") == "gemini" ? text_in(base::member(row, "content")) : "";
  }

 private:
  // The transcript is in tmp/NAME/chats of the user's own folder.
  std::vector<fs::path> command_folders() const {
    const fs::path own = event_.transcript.parent_path().parent_path().parent_path().parent_path();
    return {event_.request.folder / ".gemini/commands", own / "commands", own / "extensions"};
  }

  const HostEvent& event_;
};

}  // namespace

std::unique_ptr<Transcript> gemini_transcript(const HostEvent& event) {
  return std::make_unique<GeminiTranscript>(event);
}

}  // namespace proofgate::hooks
