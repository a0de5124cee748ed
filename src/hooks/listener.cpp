#include "hooks/listener.hpp"

#include <ranges>

#include "base/text.hpp"
#include "hooks/command_files.hpp"
#include "hooks/host_tags.hpp"

namespace proofgate::hooks {
namespace {

// The host writes a prompt's row while the agent already works.
constexpr std::chrono::seconds k_row_wait{1};
constexpr std::chrono::milliseconds k_row_retry{20};

std::unique_ptr<Transcript> transcript_of(Host host, const HostEvent& event) {
  if (event.transcript.empty() || event.is_of_subagent) return nullptr;
  if (host == Host::claude_code) return claude_transcript(event);
  if (host == Host::codex) return codex_transcript(event);
  return host == Host::gemini ? gemini_transcript(event) : nullptr;
}

class Listener {
  using Source = gate::Turn::Source;
  using Kind = HostEvent::Kind;

 public:
  Listener(Host host, const HostEvent& event, app::Application& application, app::Conversation& conversation,
           const base::Deadline& deadline)
      : host_(host),
        event_(event),
        application_(application),
        conversation_(conversation),
        deadline_(deadline),
        transcript_(transcript_of(host, event)) {}

  app::TurnReport run() {
    for (const std::string& text : event_.scheduled) app::note_machine_text(conversation_, text);
    if (event_.kind == Kind::session_start) start_session();
    if (event_.kind == Kind::prompt) take_prompt();
    if (event_.kind == Kind::call) catch_up();
    if (event_.kind == Kind::outcome) take_outcome();
    if (event_.kind == Kind::agent_message) app::hear_agent(conversation_, event_.text);
    if (event_.kind == Kind::turn_end && !event_.is_of_subagent) end_turn();
    return report_;
  }

 private:
  // Windsurf neither waits for the end of a turn nor shows its answer.
  bool proves_turns() const { return host_ != Host::windsurf; }

  const app::ConversationState& state() const { return conversation_.state(); }

  void hear(const app::Message& message) {
    app::hear(application_, conversation_, message, event_.request.folder, deadline_);
  }

  void start_session() {
    // Calls from before may have run under entries that told no outcomes.
    app::end_turn(application_, conversation_);
    app::expect_outcomes(conversation_);
    if (event_.start == "fork") conversation_.mark("known", "fork");
    if (event_.start == "startup" || event_.start == "clear") adopt(conversation_, "");
  }

  void take_prompt() {
    if (event_.is_of_subagent) return;
    // It quotes the tests, so it neither grants nor forbids. The agent is about to speak of something else.
    if (app::is_own_feedback(conversation_, event_.text)) return app::hear_agent(conversation_, "");
    place_prompts();
    // A parent that is missing stops calls, and this prompt must not yet be the way on from that.
    if (!state().turns.empty()) find_parent();
    app::end_turn(application_, conversation_);
    if (state().agent_message().empty())
      app::hear_agent(conversation_, transcript_ ? transcript_->last_agent_message() : "");

    const PromptParts parts = parts_of_prompt(event_.text);
    app::hear_limits(conversation_, parts.added, event_.request.folder, deadline_);
    const bool is_from_machine =
        event_.is_from_machine || app::is_machine_text(conversation_, event_.text) || base::trim(parts.typed).empty();
    if (is_from_machine) {
      app::hear_limits(conversation_, parts.typed, event_.request.folder, deadline_);
      // The agent is about to speak of something else.
      app::hear_agent(conversation_, "");
    } else if (transcript_ && !event_.turn_id.empty() && transcript_->tells_origins()) {
      hear({Source::unverified, parts.typed, event_.turn_id + " " + app::digest_of(event_.text)});
    } else {
      hear({app::presumed_source(conversation_), parts.typed});
    }
    if (proves_turns())
      report_ = app::begin_turn_proof(application_, conversation_, event_.request.folder, !is_from_machine, deadline_);
  }

  void take_outcome() {
    app::settle_call(application_, conversation_, event_.request.call, event_.succeeded);
    if (!event_.plan.empty()) hear({Source::plan, event_.plan});
    for (const DialogAnswer& answer : event_.answers) {
      app::hear_agent(conversation_, answer.question);
      hear({Source::answer, answer.choice});
    }
  }

  void end_turn() {
    catch_up();
    app::end_turn(application_, conversation_);
    app::expect_outcomes(conversation_);
    // Cursor gives the message in an event of its own.
    if (host_ != Host::cursor) app::hear_agent(conversation_, host_ == Host::gemini ? new_tail() : event_.text);
    if (proves_turns() && event_.succeeded) report_ = app::end_turn_proof(application_, conversation_, deadline_);
  }

  // Gemini CLI gives all that the agent has said since the user's prompt, also before a hook sent it back.
  std::string new_tail() const {
    std::string last = transcript_ ? transcript_->last_agent_message() : "";
    if (!last.empty() && base::trim(event_.text).ends_with(base::trim(last))) return last;
    const auto said = std::ranges::find(state().turns | std::views::reverse, Source::agent, &gate::Turn::source);
    if (said.base() == state().turns.begin()) return event_.text;
    const std::string_view tail = base::trim(base::cut(event_.text, said->text).second);
    return tail.empty() ? event_.text : std::string(tail);
  }

  // Nothing is read unless something is unresolved.
  void catch_up() {
    if (event_.is_of_subagent) return;
    place_prompts();
    find_parent();
    if (transcript_ && host_ == Host::codex) hear_goal();
  }

  std::size_t prompts_in_turn(std::string_view turn) const {
    return std::ranges::count_if(state().turns, [&](const gate::Turn& each) { return each.id.starts_with(turn); });
  }

  std::optional<PromptRow> seek_row(const std::string& id) {
    const auto [turn, digest] = base::cut(id, " ");
    const SoughtPrompt prompt{std::string(turn), std::string(digest), prompts_in_turn(turn) <= 1};
    if (state().has("sought", id)) return transcript_->find_prompt(prompt, k_quick_look_bytes);
    const base::Deadline patience = deadline_.within(k_row_wait);
    auto row = transcript_->find_prompt(prompt, k_deep_look_bytes);
    while (!row && !patience.has_passed()) {
      deadline_.sleep(k_row_retry);
      row = transcript_->find_prompt(prompt, k_deep_look_bytes);
    }
    if (!row) conversation_.mark("sought", id);
    return row;
  }

  void place_prompts() {
    if (!transcript_) return;
    for (const app::UnplacedPrompt& prompt : std::vector(state().unplaced)) {
      // A row that did not come during its turn is given up.
      if (!state().has("sought", prompt.id) || prompt.id.starts_with(event_.turn_id)) place_prompt(prompt.id);
    }
  }

  void place_prompt(const std::string& id) {
    const auto row = seek_row(id);
    if (!row) return;
    // Calls may come several at once.
    conversation_.take_turn();
    if (!base::contains(state().unplaced | std::views::transform(&app::UnplacedPrompt::id), id)) return;
    std::vector<app::Message> messages;
    for (const Expansion& expansion : row->expansions)
      std::ranges::move(messages_of(expansion, event_.request.folder, deadline_), std::back_inserter(messages));
    if (!row->plan.empty()) messages.push_back({Source::plan, row->plan});
    app::place_prompt(conversation_, id, row->is_users);
    if (!row->is_users) app::hear_agent(conversation_, "");
    for (const app::Message& message : messages) hear(message);
  }

  void adopt(app::Conversation& fork, const std::string& parent_id) {
    app::adopt_parent(application_, fork, parent_id, event_.request.folder, deadline_);
  }

  void find_parent() {
    if (app::knows_parent(conversation_)) return;
    const bool is_fork = state().has("known", "fork");
    if (!transcript_ && !is_fork) return;
    const auto ancestors = transcript_ ? transcript_->ancestors() : std::vector<std::string>();
    if (!ancestors || ancestors->empty()) {
      if (is_fork && (ancestors || !state().has_gap)) app::note_gap(conversation_);
      if (ancestors) adopt(conversation_, "");
      return;
    }
    // A fork that made no call has not adopted its own parent.
    for (std::size_t place = ancestors->size() - 1; place > 0; --place) {
      app::Conversation fork(application_.home(), conversation_.host(), (*ancestors)[place - 1], deadline_);
      adopt(fork, (*ancestors)[place]);
    }
    adopt(conversation_, ancestors->front());
  }

  // A goal's turns come with no prompt.
  void hear_goal() {
    if (event_.turn_id.empty() || prompts_in_turn(event_.turn_id) > 0 || state().has("sought", event_.turn_id)) return;
    const std::string goal = transcript_->goal();
    const std::string key = app::digest_of(goal);
    if (!goal.empty()) conversation_.take_turn();
    if (!goal.empty() && !state().has("sought", key) && !app::is_machine_text(conversation_, goal)) {
      hear({Source::command, goal});
      conversation_.mark("sought", key);
    }
    conversation_.mark("sought", event_.turn_id);
  }

  Host host_;
  const HostEvent& event_;
  app::Application& application_;
  app::Conversation& conversation_;
  const base::Deadline& deadline_;
  std::unique_ptr<Transcript> transcript_;
  app::TurnReport report_;
};

}  // namespace

app::TurnReport listen_to(Host host, const HostEvent& event, app::Application& application,
                          app::Conversation& conversation, const base::Deadline& deadline) {
  return Listener(host, event, application, conversation, deadline).run();
}

}  // namespace proofgate::hooks
