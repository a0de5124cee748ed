#include <re2/re2.h>

#include "hooks/transcripts/rows.hpp"
#include "hooks/transcripts/transcript.hpp"

namespace proofgate::hooks {
namespace {

constexpr std::string_view k_turn_start = R"("task_started")";
// What Codex sends when the user approves a plan.
constexpr std::string_view k_plan_approval = "Implement the plan.";

Json next_payload(RowsFromEnd& rows, std::initializer_list<std::string_view> needles) {
  return base::member(rows.next(needles), "payload");
}

bool starts_turn(const Json& payload) { return base::member(payload, "type") == "task_started"; }

const Json& trigger_of(const Json& start) {
  return base::member(base::member(start, "turn_attribution"), "turn_trigger");
}

// A goal's turn has no prompt of its own, so one that comes during it was typed. Editors name no trigger.
bool takes_users_prompts(const Json& start) {
  const Json& trigger = trigger_of(start);
  return base::member(base::member(start, "turn_attribution"), "parent_turn_id").is_null() &&
         (trigger.is_null() || trigger == "user" || trigger == "exec" || trigger == "goal");
}

std::optional<Expansion> skill_in(const Json& payload) {
  static const RE2 skill(
      R"((?s)<skill>\s*<name>[^<]*</name>\s*<path>([^<]+)</path>\s*(?:---\n.*?\n---\n)?(.*)</skill>\s*)");
  std::string path;
  std::string text;
  if (base::member(payload, "role") != "user" ||
      !RE2::FullMatch(text_in(base::member(payload, "content")), skill, &path, &text))
    return std::nullopt;
  return Expansion{std::move(text), {path}};
}

std::string plan_of_turn_before(RowsFromEnd& rows) {
  for (Json payload; !(payload = next_payload(rows, {k_turn_start, R"("Plan")"})).is_null() && !starts_turn(payload);) {
    const Json& item = base::member(payload, "item");
    if (base::member(item, "type") == "Plan") return base::string_member(item, "text").value_or("");
  }
  return "";
}

class CodexTranscript final : public Transcript {
 public:
  explicit CodexTranscript(const HostEvent& event) : event_(event) {}

  std::optional<PromptRow> find_prompt(const SoughtPrompt& prompt, std::size_t max_bytes) const override {
    RowsFromEnd rows(event_.transcript, max_bytes);
    PromptRow found{true};
    for (Json payload; !(payload = next_payload(rows, {k_turn_start, "<skill>"})).is_null();) {
      if (auto skill = skill_in(payload); skill && prompt.is_only_one_of_turn)
        found.expansions.insert(found.expansions.begin(), std::move(*skill));
      if (!starts_turn(payload)) continue;
      if (base::member(payload, "turn_id") != prompt.turn) {
        found.expansions.clear();
        continue;
      }
      if (!takes_users_prompts(payload)) break;
      if (prompt.digest == app::digest_of(k_plan_approval)) found.plan = plan_of_turn_before(rows);
      return found;
    }
    return std::nullopt;
  }

  std::string last_agent_message() const override {
    RowsFromEnd rows(event_.transcript, k_quick_look_bytes);
    for (Json payload; !(payload = next_payload(rows, {k_turn_start, R"("task_complete")"})).is_null();) {
      if (base::member(payload, "type") == "task_complete")
        return base::string_member(payload, "last_agent_message").value_or("");
      if (starts_turn(payload) && base::member(payload, "turn_id") != event_.turn_id) break;
    }
    return "";
  }

  std::optional<std::vector<std::string>> ancestors() const override {
    const Json first = first_row(event_.transcript);
    if (first.is_null()) return std::nullopt;
    const auto parent = base::string_member(base::member(first, "payload"), "forked_from_id");
    return parent ? std::vector{*parent} : std::vector<std::string>();
  }

  // The user sets a goal between turns. What the agent does to one has the id of its turn.
  std::string goal() const override {
    RowsFromEnd rows(event_.transcript, k_quick_look_bytes);
    bool is_for_goal = false;
    for (Json payload; !(payload = next_payload(rows, {k_turn_start, R"("thread_goal_updated")"})).is_null();) {
      if (starts_turn(payload) && base::member(payload, "turn_id") == event_.turn_id)
        is_for_goal = trigger_of(payload) == "goal";
      if (base::member(payload, "type") == "thread_goal_updated" && is_for_goal &&
          base::member(payload, "turnId").is_null())
        return base::string_member(base::member(payload, "goal"), "objective").value_or("");
    }
    return "";
  }

 private:
  const HostEvent& event_;
};

}  // namespace

std::unique_ptr<Transcript> codex_transcript(const HostEvent& event) {
  return std::make_unique<CodexTranscript>(event);
}

}  // namespace proofgate::hooks
