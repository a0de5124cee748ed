#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/hosted/answers.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"

namespace proofgate::gate {
namespace {

// The service refuses a longer text.
constexpr std::size_t k_max_dql_field_units = 20'000;

// Keeps the start and the end of each text that is too long, where people say what they want. Names those that it cut.
std::vector<std::string> cut_to_dql_limit(Json& body) {
  constexpr std::string_view k_gap = "\n[...]\n";
  constexpr std::size_t k_start_units = k_max_dql_field_units / 4;
  std::vector<std::string> names;
  for (const auto& field : body.items()) {
    auto& text = field.value().get_ref<std::string&>();
    if (base::utf16_length(text) <= k_max_dql_field_units) continue;
    text = fmt::format("{}{}{}", base::head(text, k_start_units), k_gap,
                       base::tail(text, k_max_dql_field_units - k_start_units - k_gap.size()));
    names.push_back(field.key());
  }
  return names;
}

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
  const std::vector<std::string> cut_fields = cut_to_dql_limit(body);
  if (sandbox) body["sandbox"] = true;

  call.progress("Asking DQL");
  Decision decision = read_dql_answer(remote, remote.read(remote.send(body, call.deadline)));
  if (sandbox) mark_simulated(decision);
  if (!cut_fields.empty() && decision.verdict == Verdict::allow) {
    decision.object(
        {.axis = Axis::scope,
         .proven = false,
         .text = fmt::format("DQL allowed this, but it takes {} characters a text and saw only a part of the "
                             "{}. Does the rest allow it too?",
                             k_max_dql_field_units, fmt::join(cut_fields, " and the ")),
         .needs_person = true});
  }
  if (decision.repairs.empty() && !decision.execute()) {
    const std::string message =
        decision.objections.empty() ? "DQL did not allow the action." : decision.objections.back().text;
    decision.repairs.push_back({"AGGREGATE", "aggregate", message, Remedy::revise_action});
  }
  return decision;
}

}  // namespace proofgate::gate
