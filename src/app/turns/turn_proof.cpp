#include "app/turns/turn_proof.hpp"

#include "app/gating/listening.hpp"
#include "app/gating/policy.hpp"
#include "app/proofs/proving.hpp"
#include "app/turns/background_proof.hpp"
#include "app/turns/turn_state.hpp"
#include "app/turns/turn_text.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

using evidence::Reason;

constexpr std::size_t k_max_returns = 3;
constexpr std::chrono::seconds k_snapshot_limit{10};

// Whether the next turn would meet the same, whatever the agent does in it.
bool has_lasting_cause(const proof::Proof& proof) {
  const auto reason = base::enum_named<Reason>(proof.reason_code);
  if (!reason) return proof.reason_code == base::name_of(evidence::FindingCode::no_tests_ran);
  return *reason < Reason::timeout || *reason == Reason::runner_failure;
}

class TurnProver {
 public:
  TurnProver(const Application& application, const Conversation& conversation, const base::Deadline& deadline)
      : application_(application),
        deadline_(deadline),
        // A repository has no say in this.
        policy_(Policy::read_what_holds(application.home(), "/")),
        files_(application.home(), conversation),
        background_(files_.proof_file()),
        stored_(files_.read()),
        state_(stored_) {}

  TurnReport begin(const fs::path& folder, bool is_from_user) {
    tell_earlier_proof({});
    const auto top = source::repository_around(folder);
    const bool goes_on = state_.is_owed || (!is_from_user && state_.stopped_at.empty());
    state_.stopped_at.clear();
    if (is_from_user || !goes_on) state_.sent_back.clear();
    if (!top || !policy_.proves_turns_in(folder)) {
      state_.top.clear();
    } else if (!goes_on || state_.top != top->string()) {
      take_base(*top);
    }
    return finish();
  }

  TurnReport end() {
    const base::Deadline patience = deadline_.within(policy_.turn_wait);
    try {
      if (state_.top.empty() || !policy_.proves_turns_in(state_.top)) {
        tell_earlier_proof({});
      } else {
        if (state_.base.empty()) throw base::Error(state_.fault);
        prove_turn(snapshot(), patience);
      }
    } catch (const base::Error& fault) {
      tell(failed_proof(base::name_of(Reason::runner_failure), fault.what()));
    }
    return finish();
  }

 private:
  source::Snapshot snapshot() const {
    try {
      return snapshot_working_tree(application_, state_.top, deadline_.within(k_snapshot_limit));
    } catch (const base::TimedOut&) {
      throw base::Error(fmt::format("Reading the working tree took over {} s. Name what is no source in .gitignore.",
                                    k_snapshot_limit.count()));
    }
  }

  void take_base(const fs::path& top) {
    state_.top = top;
    state_.base.clear();
    state_.is_owed = false;
    try {
      const source::Snapshot start = snapshot();
      state_.base = start.commit;
      state_.base_tree = start.tree;
    } catch (const std::runtime_error& fault) {
      state_.fault = fault.what();
    }
  }

  void prove_turn(const source::Snapshot& now, const base::Deadline& patience) {
    const bool was_told = std::exchange(state_.stopped_at, now.tree) == now.tree;
    state_.is_owed = state_.is_owed && now.tree != state_.base_tree;
    if (was_told || now.tree == state_.base_tree) {
      tell_earlier_proof({});
      if (!was_told && !state_.sent_back.empty()) add_line("The agent has undone this turn's changes.");
      return;
    }
    if (const std::string wanted = state_.base + ".." + now.tree; state_.proving != wanted) {
      // One at a time, or a slow suite would pile them up.
      state_.is_owed = !tell_earlier_proof(patience.remaining());
      if (state_.is_owed)
        return add_line("An earlier turn is still being proved. This one's proof comes with the next.");
      background_.start(state_.top, state_.base, now.commit);
      state_.proving = wanted;
      state_.is_untold = true;
      store();
    }
    const auto proof = background_.outcome(patience.remaining());
    if (!proof) return add_line("The proof goes on in the background, and its verdict comes with a later message.");
    state_.is_untold = false;
    tell(*proof);
    if (proof->verdict >= proof::Verdict::review) send_back(*proof, now.tree);
  }

  void send_back(const proof::Proof& proof, const std::string& tree) {
    // A policy that is broken may have said that it only observes.
    if (policy_.observes || !policy_.fault.empty()) return;
    if (state_.sent_back.size() >= k_max_returns || base::contains(state_.sent_back, tree)) return;
    state_.sent_back.push_back(tree);
    state_.stopped_at.clear();
    report_.for_agent = feedback_for_agent(proof);
    add_line("The agent was sent back.");
  }

  // False while it runs.
  bool tell_earlier_proof(std::chrono::milliseconds wait) {
    if (!state_.is_untold) return true;
    const auto proof = background_.outcome(wait);
    if (proof) tell(*proof, "An earlier turn: ");
    state_.is_untold = !proof;
    return proof.has_value();
  }

  void tell(const proof::Proof& proof, const std::string& start = "") {
    const std::string cause = has_lasting_cause(proof) ? proof.reason_code : "";
    if (std::exchange(state_.told_cause, cause) == cause && !cause.empty()) return;
    add_line(start + line_for_user(proof));
  }

  void add_line(const std::string& text) {
    report_.for_user += (report_.for_user.empty() ? "Proofgate: " : " ") + text;
  }

  void store() {
    if (state_ != stored_) files_.write(stored_ = state_);
  }

  // An agent is sent back only once that has been counted.
  TurnReport finish() {
    store();
    return report_;
  }

  const Application& application_;
  const base::Deadline& deadline_;
  Policy policy_;
  TurnFiles files_;
  BackgroundProof background_;
  TurnState stored_;
  TurnState state_;
  TurnReport report_;
};

std::string feedback_key(std::string_view text) {
  std::string words(text);
  RE2::GlobalReplace(&words, R"(\s+)", " ");
  return digest_of(words);
}

}  // namespace

TurnReport begin_turn_proof(const Application& application, const Conversation& conversation, const fs::path& folder,
                            bool is_from_user, const base::Deadline& deadline) {
  if (conversation.id().empty()) return {};
  try {
    return TurnProver(application, conversation, deadline).begin(folder, is_from_user);
  } catch (const std::exception& fault) {
    return {base::printable(fmt::format("Proofgate cannot prove this turn: {}", fault.what()))};
  }
}

TurnReport end_turn_proof(const Application& application, Conversation& conversation, const base::Deadline& deadline) {
  if (conversation.id().empty()) return {};
  // Subagents may go on making calls.
  conversation.give_way();
  TurnReport report = TurnProver(application, conversation, deadline).end();
  if (!report.for_agent.empty()) conversation.mark("feedback", feedback_key(report.for_agent));
  return report;
}

bool is_own_feedback(const Conversation& conversation, std::string_view prompt) {
  return conversation.state().marks.contains("feedback") && conversation.state().has("feedback", feedback_key(prompt));
}

}  // namespace proofgate::app
