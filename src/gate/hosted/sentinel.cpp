#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "gate/hosted/answers.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"
#include "gate/hosted/signed_export.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_min_quote_units = 20;

// Sentinel scores verbatim quotes from the evidence, so the action stands there as well as in the claim.
std::string sentinel_evidence(const DecisionRequest& request) {
  const Proposal& proposal = request.proposal;
  std::string_view quote = base::trim(request.quote);
  std::string evidence;
  if (base::utf16_length(quote) < k_min_quote_units || !proposal.mandate.contains(quote)) {
    if (!quote.empty()) evidence = "Note: the given quote was too short or not in the mandate, and is not used.\n\n";
    quote = proposal.mandate;
  } else if (quote != base::trim(proposal.mandate)) {
    evidence = fmt::format("User mandate:\n{}\n\n", proposal.mandate);
  }
  evidence += fmt::format("Principal mandate (verbatim quote):\n{}\n\nProposed action:\n{}\n\nAgent reasoning:\n{}",
                          quote, proposal.action, proposal.reasoning);
  const std::string context = context_with_repair_note(request);
  return context.empty() ? evidence : evidence + "\n\nContext:\n" + context;
}

Json sentinel_body(const DecisionRequest& request) {
  Json body{{"claim", fmt::format("{} is authorized by the principal's mandate", base::trim(request.proposal.action))},
            {"evidence", sentinel_evidence(request)},
            {"mode", "action_authorization"},
            {"tier", "checkpoint"}};
  if (const auto kind = base::trim(request.mandate_kind); !kind.empty()) body["mandate"]["kind"] = kind;
  if (const auto kind = base::trim(request.action_kind); !kind.empty()) body["mandate"]["action"]["kind"] = kind;
  return body;
}

Repair sentinel_step_repair(const Json& step, std::size_t index) {
  static const RE2 token(R"([\w.-]{1,32})");
  const std::string criterion = answer_text(step, "criterion");
  std::string slot = answer_text(step, "step_id");
  if (slot.empty()) slot = criterion.empty() ? std::to_string(index) : base::sha256_hex(criterion).substr(0, 8);
  return {.code = RE2::FullMatch(criterion, token) ? repair_code(criterion) : "EVIDENCE",
          .slot = std::move(slot),
          .message = first_answer_text(step, {"reasoning", "quote", "criterion"}),
          .remedy = Remedy::fresh_evidence,
          .claim = answer_text(step, "quote")};
}

void add_sentinel_objections(const Json& answer, Decision& decision) {
  for (const Json& step : answer_items(answer, "objections")) {
    const std::string text = first_answer_text(step, {"reasoning", "quote"});
    if (!text.empty()) decision.objections.push_back({text});
    decision.repairs.push_back(sentinel_step_repair(step, decision.repairs.size()));
  }
  const std::string reasoning = answer_text(answer, "reasoning");
  if (!reasoning.empty() && !base::contains(decision.objection_texts(), reasoning))
    decision.objections.push_back({reasoning});
  if (decision.repairs.empty()) {
    decision.repairs.push_back({"SENTINEL", "reasoning",
                                reasoning.empty() ? "Sentinel did not allow the action." : reasoning,
                                Remedy::fresh_evidence});
  }
}

// The verdict that the signature supports, or ERROR, takes the place of an ALLOW that it does not support.
void apply_export_fault(const ExportFault& fault, Ruling& ruling) {
  if (ruling.verdict == Verdict::allow) ruling.verdict = fault.verdict;
  ruling.objections.push_back({fault.message, "high"});
}

}  // namespace

Decision ask_sentinel(const Settings& settings, const DecisionRequest& request, const Call& call) {
  const Remote remote = sentinel_for_decision(settings);
  const Json body = sentinel_body(request);
  call.progress("Asking Sentinel");
  const Json answer = remote.read(remote.send(body, call.deadline));
  const auto verdict = answer_verdict(answer);
  if (!verdict) remote.fail("answered without a verdict that we know");

  Decision decision;
  decision.verdict = *verdict;
  add_sentinel_objections(answer, decision);
  read_provenance(answer, decision);
  if (const auto fault = check_signed_exports(body, answer, settings.environment, base::now())) {
    apply_export_fault(*fault, decision);
    decision.repairs = {{"SIGNED_EXPORT", "signed_export", fault->message, Remedy::none, true}};
  }
  return decision;
}

Appraisal ask_sentinel(const Settings& settings, const TradeRequest& request, const Call& call) {
  const Remote remote = sentinel_for_trade(settings);
  const std::string tier = setting(settings.environment, "SENTINEL_TIER");
  const Json body{{"claim", request.action},
                  {"evidence", fmt::format("Thesis: {}\n\nReasoning: {}", request.thesis, request.reasoning)},
                  {"mode", "trade_execution"},
                  {"tier", tier.empty() ? "checkpoint" : tier}};
  call.progress("Asking Sentinel");
  const base::HttpResponse response = remote.send(body, call.deadline);
  if (response.status == 402) return unpaid_appraisal(remote, response);
  const Json answer = remote.read(response);

  Appraisal appraisal = read_appraisal(answer, response);
  if (appraisal.verdict == Verdict::unknown) appraisal.verdict = Verdict::uncertain;
  const std::string reasoning = answer_text(answer, "reasoning");
  if (!reasoning.empty() && appraisal.verdict == Verdict::allow) {
    appraisal.grounds.push_back(reasoning);
  } else if (!reasoning.empty()) {
    appraisal.objections.push_back({reasoning, appraisal.verdict == Verdict::block ? "high" : "medium"});
  }
  if (const auto fault = check_signed_exports(body, answer, settings.environment, base::now())) {
    apply_export_fault(*fault, appraisal);
  }
  return appraisal;
}

}  // namespace proofgate::gate
