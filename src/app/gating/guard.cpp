#include "app/gating/guard.hpp"

#include "app/gating/call_review.hpp"
#include "app/gating/decisions.hpp"
#include "app/gating/guard_text.hpp"
#include "app/gating/listening.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "gate/local_decision.hpp"

namespace proofgate::app {
namespace {

// For hosted engines and the record. The rules and the judges read the turns one by one.
std::string whole_mandate(const gate::GuardedCall& call) {
  std::string text;
  for (const gate::Turn& turn : call.turns) {
    if (turn.source == gate::Turn::Source::lost) text.clear();
    if (turn.grants()) text += (text.empty() ? "" : "\n\n") + turn.text;
  }
  for (const std::string& limit : call.limits) {
    if (!text.empty() && call.is_abridged && !text.contains(limit)) text += "\n\n" + limit;
  }
  return text;
}

gate::GuardedCall guarded_call(const ConversationState& state, const CallReview& review) {
  gate::GuardedCall call{.turns = state.turns,
                         .is_abridged = state.is_abridged,
                         .steps = review.open_steps,
                         .unjudged_reason = no_request_text(state.turns)};
  // A payment that is under way has used its request.
  for (const PendingCall& pending : state.pending) {
    if (pending.status == PendingCall::Status::passed && pending.spends)
      call.turns.push_back({gate::Turn::Source::done, pending.text, pending.verbs});
  }
  for (const guard::Limit& limit : state.limits) {
    if (!base::contains(call.limits, limit.quote)) call.limits.push_back(limit.quote);
  }
  return call;
}

Permission permission_for(const gate::Decision& decision) {
  if (decision.execute()) return Permission::pass;
  return decision.verdict == gate::Verdict::review || decision.verdict == gate::Verdict::uncertain ? Permission::ask
                                                                                                   : Permission::deny;
}

// Takes a call that screening could not settle through the gate, and keeps what became of it.
class CallGuard {
 public:
  CallGuard(Application& application, Conversation& conversation, const Policy& policy, const GuardRequest& request,
            CallReview review)
      : application_(application),
        conversation_(conversation),
        policy_(policy),
        request_(request),
        review_(std::move(review)),
        call_(guarded_call(conversation.state(), review_)),
        question_{.proposal = {.mandate = whole_mandate(call_),
                               .action = guard::text_of(request.call),
                               .call = &call_,
                               .facts = guard::facts_about(review_.steps, review_.workplace)}},
        code_(approval_code()),
        has_code_(conversation.state().has("approved", code_)) {
    if (!review_.grave_steps.empty()) transfers_ = gate::read_transfers(review_.grave_steps);
    std::ranges::move(of_policy(check_transfers(application, policy, transfers_)),
                      std::back_inserter(review_.objections));
  }

  GuardAnswer run() {
    gate::Decision decision = decide();
    const bool may_approve = permission_for(decision) != Permission::deny;
    const bool is_approved = may_approve && (has_code_ || (request_.is_approved && !has_refused_receipt()));
    basis_.overrule(decision, of_policy(review_.receipt_objections));
    if (is_approved) {
      decision.allow_on_users_word();
      basis_ = {Decider::user};
      if (has_code_) basis_.words.push_back({"approve " + code_});
    }
    if (decision.execute() && !request_.is_preview)
      basis_.overrule(decision, of_policy(record_payments(application_, policy_, transfers_)));
    const Permission permission = permission_for(decision);
    const bool offers_code =
        may_approve && (permission == Permission::deny ? has_refused_receipt() && !is_approved : !request_.can_ask);
    if (!request_.is_preview) remember(decision, permission, is_approved);
    if (needs_record(decision)) decision = record(std::move(decision), permission, is_approved);

    GuardAnswer answer{permission_for(decision), "", !decision.models.empty(), decision.judge_fault};
    if (answer.permission == Permission::pass) return answer;
    answer.reason = stop_text(decision, review_, request_, policy_, offers_code ? code_ : "");
    if (offers_code) answer.permission = Permission::deny;
    return answer;
  }

 private:
  bool has_refused_receipt() const { return std::ranges::any_of(review_.receipt_objections, &gate::Objection::proven); }

  // What the user types to let this very call through.
  std::string approval_code() const {
    return base::sha256_hex(fmt::format("{}\n{}\n{}", review_.workplace.folder.string(),
                                        fmt::join(review_.shipped_commits, ""), key_of(request_.call)))
        .substr(0, 8);
  }

  gate::Decision ask_gate() {
    const gate::Gate& gate = application_.gate();
    const gate::Call call{review_.workplace.deadline};
    // No service is paid to hear of a push to a feature branch, or of a call that nobody asked for.
    const bool is_local = std::ranges::all_of(call_.steps, &gate::Step::is_routine) ||
                          std::ranges::none_of(call_.turns, &gate::Turn::grants);
    if (question_.proposal.mandate.empty() || (is_local && !gate.first_judge()))
      return gate::decide_locally(question_.proposal, {}, call);
    return gate.decide(question_, call);
  }

  gate::Decision decide() {
    const bool is_denied = std::ranges::any_of(review_.objections, &gate::Objection::proven);
    gate::Decision decision;
    decision.verdict = gate::Verdict::allow;
    // With a receipt missing, a judge's time would be spent on a call that has to come again.
    if (!call_.steps.empty() && !is_denied && !has_code_ && !has_refused_receipt()) {
      decision = ask_gate();
      basis_.words = words_behind(decision, call_.turns);
    }
    // Only an [[allow]] entry keeps a grave step from the gate.
    if (decision.execute() && decision.models.empty() && std::ranges::all_of(call_.steps, &gate::Step::is_routine))
      basis_ = {Decider::policy};
    basis_.overrule(decision, review_.objections);
    return decision;
  }

  void remember(const gate::Decision& decision, Permission permission, bool is_approved) {
    if (permission == Permission::pass && has_code_) conversation_.add({{"used", code_}});
    const bool is_known_harmless = permission == Permission::pass && (is_approved || decision.needs_no_request);
    if (is_known_harmless && !review_.harmless_key.empty()) conversation_.mark("harmless", review_.harmless_key);
    for (const std::string& commit : review_.unproven_commits) {
      if (permission == Permission::pass || has_refused_receipt())
        conversation_.mark(permission == Permission::pass ? "overruled" : "refused", commit);
    }
    const bool is_asked = permission == Permission::ask && request_.can_ask && !policy_.observes;
    const bool may_run = permission == Permission::pass || is_asked || policy_.observes;
    if (!may_run || (is_known_harmless && review_.grave_steps.empty())) return;
    using Status = PendingCall::Status;
    PendingCall pending{
        .key = key_of(request_.call),
        .status = is_asked                         ? Status::asked
                  : permission == Permission::pass ? Status::passed
                                                   : Status::lapsed,
        .text = std::string(base::head(evidence::redact(question_.proposal.action), gate::k_max_done_units)),
        .spends = !transfers_.payments.empty(),
        .payments = capped_payments(policy_, transfers_),
        .at = started_.time_since_epoch().count(),
        .approval = is_asked || has_code_ ? code_ : "",
        .overruled = review_.unproven_commits,
        .harmless = review_.harmless_key};
    for (const gate::Step& step : call_.steps) pending.verbs.push_back(step.effect.verb);
    conversation_.add({{"pending", pending_json(pending)}});
  }

  bool needs_record(const gate::Decision& decision) const {
    const bool is_everyday = std::ranges::all_of(review_.grave_steps, &gate::Step::is_routine) &&
                             std::ranges::all_of(call_.steps, &gate::Step::is_routine);
    return !request_.is_replayed && (!decision.execute() || !decision.models.empty() || !is_everyday || has_code_);
  }

  gate::Decision record(gate::Decision decision, Permission permission, bool is_approved) {
    CallRecord entry{conversation_.host(), conversation_.id(), review_.workplace.folder};
    entry.basis = basis_;
    if (permission == Permission::pass) {
      entry.outcome = is_approved ? CallOutcome::approved : CallOutcome::allowed;
      entry.overruled = review_.unproven_commits;
    } else {
      entry.outcome = policy_.observes                ? CallOutcome::observed
                      : permission == Permission::ask ? CallOutcome::asked
                                                      : CallOutcome::stopped;
    }
    return record_call(application_, question_, std::move(decision), entry);
  }

  Application& application_;
  Conversation& conversation_;
  const Policy& policy_;
  const GuardRequest& request_;
  CallReview review_;
  gate::GuardedCall call_;
  gate::DecisionRequest question_;
  gate::Transfers transfers_;
  DecisionBasis basis_;
  std::string code_;
  bool has_code_;
  base::Time started_ = base::now();
};

}  // namespace

GuardAnswer guard_call(Application& application, Conversation& conversation, const GuardRequest& request,
                       const base::Deadline& deadline) {
  bool observes = false;
  GuardAnswer answer{Permission::pass};
  try {
    const Policy policy = Policy::read_what_holds(application.home(), request.folder);
    observes = policy.observes;
    CallReview review = review_call(application, policy, conversation.state(), request, deadline);
    if (review.is_settled()) return answer;
    conversation.take_turn();
    answer = CallGuard(application, conversation, policy, request, std::move(review)).run();
  } catch (const std::exception& fault) {
    answer = {Permission::deny,
              base::printable(fmt::format("Proofgate could not check this call, so it is denied: {}", fault.what()))};
  }
  return observes ? GuardAnswer{Permission::pass} : answer;
}

}  // namespace proofgate::app
