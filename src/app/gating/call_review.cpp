#include "app/gating/call_review.hpp"

#include "app/gating/decision_basis.hpp"
#include "app/gating/guarded_files.hpp"
#include "app/gating/shipping_rule.hpp"
#include "base/hash.hpp"

namespace proofgate::app {
namespace {

using shell::Reach;

constexpr std::size_t k_max_judged_steps = 32;

guard::Workplace workplace_at(const runner::Catalog& catalog, const fs::path& folder, const ConversationState& state,
                              const base::Deadline& deadline) {
  guard::Workplace place = guard::Workplace::at(folder, base::variable("HOME").value_or("/"), deadline);
  place.began = state.start();
  // The agent's shell has its own idea of the other variables, and they may be secrets.
  for (const auto& [name, value] : base::current_environment()) {
    if (name == "HOME" || name == "USER" || name.starts_with("XDG_") || name.ends_with("_HOME") ||
        name == "CLAUDE_CONFIG_DIR")
      place.surroundings.variables[name] = {value};
  }
  for (const ecosystems::Ecosystem* ecosystem : catalog.all()) ecosystem->add_task_readers(place.surroundings);
  return place;
}

class CallReviewer {
 public:
  CallReviewer(Application& application, const Policy& policy, const ConversationState& state,
               const GuardRequest& request, const base::Deadline& deadline)
      : application_(application),
        policy_(policy),
        state_(state),
        request_(request),
        review_{workplace_at(application.host().catalog, request.folder, state, deadline)} {}

  CallReview run() && {
    review_.steps = guard::screen(request_.call, review_.workplace, request_.scrutiny);
    review_.objections = check_file_uses(application_, policy_, review_.workplace, request_.host_files, review_.steps);
    for (const guard::Step& step : review_.steps) {
      if (review_.open_steps.size() + review_.grave_steps.size() > 2 * k_max_judged_steps) {
        object(true, "The call has too many grave steps to judge. Split it up.");
        break;
      }
      review_step(step);
    }
    forget_known_programs();
    if (!policy_.fault.empty() && (!review_.grave_steps.empty() || !review_.open_steps.empty())) {
      object(true, fmt::format("The policy cannot be read, so only harmless calls pass until the user mends it: {}",
                               policy_.fault))
          .is_of_policy = true;
    }
    return std::move(review_);
  }

 private:
  gate::Objection& object(bool denies, std::string text) {
    return review_.objections.emplace_back(gate::Objection{gate::Axis::scope, denies, std::move(text), true});
  }

  void review_step(const guard::Step& step) {
    const shell::Effect& effect = step.effect;
    if (effect.administers)
      object(true, fmt::format("`{}` changes Proofgate's own set-up, which only the user may do. Ask them to run it.",
                               effect.text));
    if (state_.has_gap && effect.reach != Reach::reads)
      object(
          false,
          "A message of this conversation was lost, and may have ruled this out. Say again what the agent is to do.");
    gate::Step open{.is_command = step.is_command, .is_routine = effect.reach == Reach::routine};
    if (!step.is_harmless()) open.effect = effect;
    if (step.shipment) add_shipment(*step.shipment, open);
    const bool is_doubted = check_limits(step, open.destinations);
    if (effect.reach >= Reach::routine) review_.grave_steps.push_back(open);
    if (!is_doubted && (step.is_harmless() || !needs_gate(step))) return;
    if (step.is_harmless()) open.effect = effect;
    // A command means what the user meant by it only where they work.
    if (review_.workplace.locate(effect.origin.folder.text) != review_.workplace.folder || !effect.origin.folder.known)
      open.effect.origin.typed.clear();
    review_.open_steps.push_back(std::move(open));
    review_.summaries.push_back(guard::summary_of(step));
  }

  bool needs_gate(const guard::Step& step) {
    const shell::Origin& origin = step.effect.origin;
    const fs::path folder = review_.workplace.locate(origin.folder.text);
    if (origin.folder.known &&
        (step.is_command ? policy_.allows_command(folder, origin.typed)
                         : policy_.allows_tool(folder, request_.call.server, request_.call.tool)))
      return false;
    const Reach reach = step.effect.reach;
    return reach >= Reach::routine || (reach == Reach::unrecognised && policy_.asks_unrecognised()) ||
           application_.gate().first_judge();
  }

  void add_shipment(const guard::Shipment& shipment, gate::Step& open) {
    ShipmentCheck check = check_shipment(application_, policy_, shipment, state_, review_.workplace.deadline);
    open.ships = check.ships;
    open.is_routine = open.is_routine && !check.ships;
    open.known_names = std::move(check.known_names);
    open.destinations = std::move(check.branches);
    // A tag is pushed to publish it.
    if (open.effect.verb == "push" && check.ships && check.only_tags) open.effect.verb = "publish|push";
    std::ranges::move(check.commits, std::back_inserter(review_.shipped_commits));
    std::ranges::move(of_policy(std::move(check.objections)), std::back_inserter(review_.objections));
    for (auto& [commit, objection] : check.unproven) {
      review_.unproven_commits.push_back(commit);
      // The user has been told and has written since, so the choice is theirs.
      objection.proven = objection.proven && !state_.has("disputed", commit);
      if (!state_.has("overruled", commit)) review_.receipt_objections.push_back(std::move(objection));
    }
  }

  // Says whether a judge has to look at the step for the sake of a limit.
  bool check_limits(const guard::Step& step, const std::vector<std::string>& branches) {
    bool is_doubted = false;
    for (const guard::Limit& limit : state_.limits) {
      const auto breach = guard::breach_of(limit, step, branches, review_.workplace);
      const bool is_open = breach ? limit.is_partial : guard::may_break(limit, step, review_.workplace);
      if (is_open && application_.gate().first_judge()) {
        is_doubted = true;
      } else if (breach) {
        object(limit.denies,
               fmt::format("This would {}, which the user's message rules out: \"{}\" A new message can lift that.",
                           *breach, limit.quote))
            .quote = limit.quote;
      }
    }
    return is_doubted;
  }

  // With the text of the scripts, so that a changed one is judged again.
  void forget_known_programs() {
    if (review_.open_steps.empty() || !review_.grave_steps.empty()) return;
    std::string identity = review_.workplace.folder.string() + "\n" + guard::text_of(request_.call);
    for (const guard::Step& step : review_.steps) identity += "\n" + step.effect.source;
    review_.harmless_key = base::sha256_hex(identity).substr(0, 16);
    if (state_.has("harmless", review_.harmless_key)) review_.open_steps.clear();
  }

  Application& application_;
  const Policy& policy_;
  const ConversationState& state_;
  const GuardRequest& request_;
  CallReview review_;
};

}  // namespace

CallReview review_call(Application& application, const Policy& policy, const ConversationState& state,
                       const GuardRequest& request, const base::Deadline& deadline) {
  return CallReviewer(application, policy, state, request, deadline).run();
}

}  // namespace proofgate::app
