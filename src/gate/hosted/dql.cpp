#include "base/text.hpp"
#include "gate/hosted/answers.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"

namespace proofgate::gate {
namespace {

AxisResult read_dql_axis(const Json& axis) {
  const std::string said = base::ascii_lower(answer_text(axis, "verdict"));
  const AxisVerdict failed_or_open = said == "fail" ? AxisVerdict::fail : AxisVerdict::uncertain;
  return {answer_text(axis, "axis"), said == "pass" ? AxisVerdict::pass : failed_or_open,
          answer_text(axis, "objection")};
}

Decision read_dql_answer(const Remote& remote, const Json& answer) {
  const Json& aggregate = base::member(answer, "aggregate");
  const auto verdict = answer_verdict(aggregate);
  if (!verdict) remote.fail("answered without a verdict that we know");

  Decision decision;
  decision.verdict = *verdict;
  decision.axes.emplace();
  for (const Json& item : answer_items(answer, "axes")) {
    const AxisResult& axis = decision.axes->emplace_back(read_dql_axis(item));
    if (!axis.objection.empty()) decision.objections.push_back({axis.objection});
    if (axis.verdict != AxisVerdict::pass) {
      decision.repairs.push_back(
          axis_repair(axis.axis, first_answer_text(item, {"objection", "reasoning", "verdict"})));
    }
  }
  const std::string rationale = answer_text(aggregate, "rationale");
  if (!rationale.empty()) decision.objections.push_back({rationale});
  read_provenance(answer, decision);
  return decision;
}

}  // namespace

std::string context_with_repair_note(const DecisionRequest& request) {
  const std::string_view id = base::trim(request.in_reply_to);
  const std::string& context = request.proposal.context;
  if (id.empty()) return context;
  return fmt::format("[ThoughtProof repair] in_reply_to={}{}{}", id, context.empty() ? "" : "\n\n", context);
}

Decision ask_dql(const Settings& settings, const DecisionRequest& request, const Call& call) {
  const Remote remote = dql_service(settings);
  const Proposal& proposal = request.proposal;
  const bool sandbox = setting(settings.environment, "DQL_SANDBOX") == "1";
  // The service insists on a reasoning, which `proofgate decide` does not.
  Json body{{"mandate", proposal.mandate},
            {"proposed_action", proposal.action},
            {"reasoning", proposal.reasoning.empty() ? "(none given)" : proposal.reasoning}};
  if (const std::string context = context_with_repair_note(request); !context.empty()) body["context"] = context;
  if (sandbox) body["sandbox"] = true;

  call.progress("Asking DQL");
  Decision decision = read_dql_answer(remote, remote.read(remote.send(body, call.deadline)));
  if (sandbox) mark_simulated(decision);
  if (decision.repairs.empty() && !decision.execute()) {
    const std::string message =
        decision.objections.empty() ? "DQL did not allow the action." : decision.objections.back().text;
    decision.repairs.push_back({"AGGREGATE", "aggregate", message, Remedy::revise_action});
  }
  return decision;
}

}  // namespace proofgate::gate
