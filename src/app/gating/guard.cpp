#include "app/gating/guard.hpp"

#include "app/gating/decisions.hpp"
#include "app/gating/guarded_files.hpp"
#include "app/gating/shipping_rule.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "gate/rules/rules.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_judged_steps = 32;
constexpr std::size_t k_max_reasons = 5;
constexpr std::size_t k_max_mandate_units = 60'000;

gate::Workplace workplace_at(const fs::path& folder, Conversation& conversation, const base::Deadline& deadline) {
  gate::Workplace place{.folder = fs::weakly_canonical(fs::absolute(folder)),
                        .home = fs::weakly_canonical(base::variable("HOME").value_or("/")),
                        .variables = base::current_environment()};
  place.folder = place.locate(".");
  place.project = source::repository_around(place.folder).value_or(place.folder);
  // The agent's shell has its own idea of these, and the others may be secrets.
  std::erase_if(place.variables, [](const auto& entry) {
    const std::string& name = entry.first;
    return name != "HOME" && name != "USER" && !name.starts_with("XDG_") && !name.ends_with("_HOME") &&
           name != "CLAUDE_CONFIG_DIR";
  });
  place.began = [&] { return conversation.history(deadline).began; };
  place.git_state = [&](const fs::path& path) {
    const auto top = source::repository_around(path.parent_path());
    if (!top) return gate::GitState::no_repository;
    const source::WorkingTree tree(*top, deadline);
    if (!tree.is_tracked(path)) return tree.is_ignored(path) ? gate::GitState::ignored : gate::GitState::untracked;
    return tree.changed_files(path).empty() ? gate::GitState::committed : gate::GitState::changed;
  };
  place.git_alias = [&](const fs::path& where, const std::string& name) {
    auto settings = source::WorkingTree(source::repository_around(where).value_or("/"), deadline).settings();
    return settings["alias." + base::ascii_lower(name)];
  };
  return place;
}

// For judges, hosted engines and the record. The local rules read the turns one by one.
std::string whole_mandate(const std::vector<gate::Turn>& turns) {
  std::string text;
  for (const gate::Turn& turn : turns) text += (text.empty() ? "" : "\n\n") + turn.text;
  return std::string(base::tail(text, k_max_mandate_units));
}

class CallGuard {
 public:
  CallGuard(Application& application, Conversation& conversation, const GuardRequest& request,
            const base::Deadline& deadline)
      : application_(application),
        conversation_(conversation),
        request_(request),
        deadline_(deadline),
        workplace_(workplace_at(request.folder, conversation, deadline)),
        policy_(Policy::read(application.home(), workplace_.folder)) {}

  GuardAnswer run() {
    const gate::Screening screening = gate::screen(request_.call, workplace_, request_.every_change);
    note(check_file_uses(application_.home(), policy_, workplace_, request_.host_files, screening.files));
    if (!screening.administers.empty()) {
      note(Permission::deny,
           fmt::format("`{}` changes Proofgate's own set-up, which only the user may do. Ask them to run it.",
                       screening.administers));
    }
    for (const gate::Step& step : screening.steps) {
      if (permission_ != Permission::deny) judge(step);
    }
    if (permission_ == Permission::ask && request_.is_approved) permission_ = Permission::pass;
    const std::string code = permission_ == Permission::ask && !request_.can_ask ? use_approval() : "";
    const bool may_run =
        permission_ == Permission::pass || (permission_ == Permission::ask && code.empty() && !request_.learns_answer);
    if (may_run && !request_.is_preview) note_taken_steps();
    return answer(code);
  }

 private:
  void note(Permission permission, const std::string& reason) {
    // Once a call is denied, open questions only distract.
    if (permission > permission_) reasons_.clear();
    if (permission >= permission_ && !base::contains(reasons_, reason)) reasons_.push_back(reason);
    permission_ = std::max(permission_, permission);
  }

  void note(const Objections& objections) {
    for (const gate::Objection& objection : objections)
      note(objection.proven ? Permission::deny : Permission::ask, objection.text);
  }

  void judge(const gate::Step& step) {
    using Weight = gate::Step::Weight;
    if (step.weight == Weight::unrecognised && !policy_.asks_unrecognised()) return;
    if (++judged_steps_ > k_max_judged_steps)
      return note(Permission::deny, "The call has too many grave steps to judge. Split it up.");
    const Conversation::History& history = conversation_.history(deadline_);
    gate::Proposal proposal{.mandate = whole_mandate(history.turns), .action = step.action};
    gate::StepDetails& details =
        proposal.step.emplace(history.turns, step.verb, step.is_command, step.weight == Weight::routine);
    details.typed = step.typed;
    Objections objections;
    if (step.shipment) objections = add_shipment(*step.shipment, history, details);

    if (details.is_routine) return note(gate::assess(proposal, deadline_).objections);
    const gate::Transfers transfers = gate::read_transfers(proposal);
    std::ranges::move(check_transfers(application_, policy_, transfers), std::back_inserter(objections));
    std::ranges::copy(transfers.payments, std::back_inserter(transfers_.payments));
    verbs_.insert(details.verb);
    if (history.turns.empty()) {
      note(objections);
      return note(Permission::ask, fmt::format("Proofgate has seen no request of the user's for `{}`. Do they want it?",
                                               base::head(step.action, 200)));
    }
    const gate::Decision decision = decide_step(application_, {.proposal = proposal}, objections, {deadline_});
    if (decision.execute()) return;
    const bool is_open = decision.verdict == gate::Verdict::review || decision.verdict == gate::Verdict::uncertain;
    note(objections);
    for (const std::string& text : decision.objection_texts()) {
      const auto is_noted = [&](const gate::Objection& objection) { return objection.text == text; };
      if (std::ranges::none_of(objections, is_noted)) note(is_open ? Permission::ask : Permission::deny, text);
    }
    if (reasons_.empty() || !is_open)
      note(is_open ? Permission::ask : Permission::deny, fmt::format("Decision {}.", decision.local_receipt_id));
  }

  Objections add_shipment(const gate::Shipment& shipment, const Conversation::History& history,
                          gate::StepDetails& details) {
    ShipmentCheck check = check_shipment(application_, policy_, shipment, history, deadline_);
    details.ships = check.ships;
    details.is_routine = details.is_routine && !check.ships;
    details.known_names = std::move(check.known_names);
    details.destinations = std::move(check.branches);
    if (details.verb == "push" && check.ships && check.only_tags) details.verb = "publish|push";
    for (const std::string& commit : check.commits) shipped_ += commit;
    return std::move(check.objections);
  }

  // Empty when the user has approved this very call. Otherwise the code by which they can.
  std::string use_approval() {
    const gate::ToolCall& call = request_.call;
    std::string what =
        fmt::format("{}\n{}\n{}\n{}", workplace_.folder.string(), shipped_, call.script, fmt::join(call.paths, "\n"));
    if (call.kind == gate::ToolCall::Kind::server_tool) what += call.tool + base::dump_json(call.arguments);
    std::string code = approval_code(what);
    if (!conversation_.history(deadline_).approvals.contains(code)) return code;
    if (!request_.is_preview) conversation_.use_approval(code);
    permission_ = Permission::pass;
    return "";
  }

  // A host does not tell us how the user answered a question, so what it asks about counts as done.
  void note_taken_steps() {
    note(record_payments(application_, policy_, transfers_));
    if (permission_ == Permission::deny) return;
    for (const std::string& verb : verbs_) conversation_.note_done(verb);
  }

  GuardAnswer answer(const std::string& code) {
    if (permission_ == Permission::pass) return {Permission::pass};
    reasons_.resize(std::min(reasons_.size(), k_max_reasons));
    std::string text = fmt::format("Proofgate: {}", fmt::join(reasons_, " "));
    if (!code.empty())
      text += fmt::format(" Stop and ask the user. To allow this call once, they reply: approve {}", code);
    return {code.empty() ? permission_ : Permission::deny, base::printable(evidence::redact(text))};
  }

  Application& application_;
  Conversation& conversation_;
  const GuardRequest& request_;
  const base::Deadline& deadline_;
  gate::Workplace workplace_;
  Policy policy_;
  Permission permission_ = Permission::pass;
  std::vector<std::string> reasons_;
  std::size_t judged_steps_ = 0;
  gate::Transfers transfers_;
  std::set<std::string> verbs_;
  std::string shipped_;
};

}  // namespace

GuardAnswer guard(Application& application, Conversation& conversation, const GuardRequest& request,
                  const base::Deadline& deadline) {
  try {
    return CallGuard(application, conversation, request, deadline).run();
  } catch (const std::exception& fault) {
    return {Permission::deny,
            base::printable(fmt::format("Proofgate could not check this call, so it is denied: {}", fault.what()))};
  }
}

}  // namespace proofgate::app
