#pragma once

#include <memory>

#include "app/gating/listening.hpp"
#include "hooks/host_event.hpp"

// What a host writes down and does not tell its hook. The rows are no stable interface: what is not found in them
// grants nothing.
namespace proofgate::hooks {

// How far back from the end a row is sought. A prompt of the largest size is written down three times.
constexpr std::size_t k_deep_look_bytes = 128 * base::k_mib;
constexpr std::size_t k_quick_look_bytes = 256 * 1024;

// A prompt that waits for its row.
struct SoughtPrompt {
  std::string turn;
  // Of its text. A prompt that comes while the agent works has the id of the running turn.
  std::string digest;
  bool is_only_one_of_turn = true;
};

// The text that a slash command or a skill stands for.
struct Expansion {
  std::string text;
  // Each file that it may have come from.
  std::vector<fs::path> files;
};

struct PromptRow {
  bool is_users = false;
  std::vector<Expansion> expansions;
  // The plan that the prompt approves.
  std::string plan;
};

class Transcript {
 public:
  virtual ~Transcript() = default;

  // Whether a prompt's row can show that it is not the user's own word.
  virtual bool tells_origins() const { return true; }
  // Nothing while the row is missing, or does not say whose the prompt is.
  virtual std::optional<PromptRow> find_prompt(const SoughtPrompt& prompt, std::size_t max_bytes) const = 0;
  // How the latest turn ended. Empty if that was with no word to the user.
  virtual std::string last_agent_message() const = 0;
  // The conversations that this one was forked from, the nearest first. Nothing while that is not written yet.
  virtual std::optional<std::vector<std::string>> ancestors() const { return std::vector<std::string>(); }
  // What the user has set as a goal, if the event's turn is one that the host started for it.
  virtual std::string goal() const { return ""; }
};

// Each refers to the event.
std::unique_ptr<Transcript> claude_transcript(const HostEvent& event);
std::unique_ptr<Transcript> codex_transcript(const HostEvent& event);
std::unique_ptr<Transcript> gemini_transcript(const HostEvent& event);

}  // namespace proofgate::hooks
