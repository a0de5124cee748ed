#include "app/gating/decisions.hpp"

#include "app/gating/decision_log.hpp"
#include "app/gating/named_shipments.hpp"
#include "app/id_prefix.hpp"
#include "app/runs/tested_commits.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "gate/envelope.hpp"
#include "gate/rules/rules.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::app {
namespace {

// A request, hashed before any engine sees it.
struct GateQuestion {
  GateQuestion(const char* tool_name, Json given, std::vector<std::string> commits = {})
      : tool(tool_name), arguments(std::move(given)), overruled(std::move(commits)) {
    gate::check_text_limits(arguments);
    try {
      hash = signing::canonical_hash(arguments);
    } catch (const base::JsonError&) {
      throw base::UsageError("A text of the request is not UTF-8. Convert it, for example with iconv.");
    }
  }

  const char* tool;
  Json arguments;
  std::vector<std::string> overruled;
  std::string hash;
};

// Commands that agents propose often hold tokens, and decisions are kept for good.
Json with_texts_redacted(Json value) {
  if (value.is_string()) return evidence::redact(value.get_ref<const std::string&>());
  if (!value.is_structured()) return value;
  for (Json& item : value) item = with_texts_redacted(std::move(item));
  return value;
}

void store_ruling(Application& application, const GateQuestion& question, const gate::Ruling& ruling, Json answer) {
  const evidence::DecisionStatement statement{
      .id = ruling.local_receipt_id,
      .created_at = base::format_time(base::now()),
      .tool = question.tool,
      .request_hash = question.hash,
      .verdict = std::string(base::name_of(ruling.verdict)),
      .execute = ruling.execute(),
      .engine = std::string(base::name_of(ruling.engine)),
      .rules_version = ruling.engine == gate::Engine::local ? std::optional(gate::rules_version()) : std::nullopt,
      .models = ruling.models,
      .service_receipt_id = ruling.service_id.empty() ? std::nullopt : std::optional(ruling.service_id),
      .overruled = question.overruled,
      .is_trial = ruling.is_trial,
  };
  store::DecisionStore& decisions = application.store().decisions();
  const store::StoredDecision decision{statement.id, statement,
                                       evidence::issue_decision_receipt(statement, application.signer()),
                                       with_texts_redacted(question.arguments), with_texts_redacted(std::move(answer))};
  decisions.add(decision, index_of(decision));
}

template <typename Result, typename Render>
Result with_receipt(Application& application, const GateQuestion& question, Result result, const DecisionBasis& basis,
                    Render render) {
  try {
    result.local_receipt_id = evidence::new_decision_id();
    Json answer = render(result);
    answer["basis"] = basis_json(basis, result);
    store_ruling(application, question, result, std::move(answer));
  } catch (const std::exception& failure) {
    result.local_receipt_id.clear();
    result.fail(fmt::format("The receipt could not be stored, so this answer does not count: {}", failure.what()));
  }
  return result;
}

// Our own rules come on top of whichever engine answered.
void apply_policy(Application& application, const gate::Proposal& proposal, gate::Decision& decision,
                  DecisionBasis& basis) {
  const Policy policy = Policy::read(application.home(), ".");
  const gate::Transfers transfers = policy.limits_transfers() ? gate::read_transfers(proposal) : gate::Transfers();
  basis.overrule(decision, of_policy(check_shipping_talk(application, policy, proposal)));
  basis.overrule(decision, of_policy(check_transfers(application, policy, transfers)));
  if (decision.execute()) basis.overrule(decision, of_policy(record_payments(application, policy, transfers)));
}

void object_to(gate::Appraisal& appraisal, const Objections& objections) {
  for (const gate::Objection& objection : objections) {
    appraisal.tighten(objection.proven ? gate::Verdict::block : gate::Verdict::uncertain, {objection.text, "high"});
    appraisal.confidence.reset();
  }
}

// Any trade but a sale spends, so one that shows no cost has an unknown one.
void hold_trade_to_policy(Application& application, const std::string& action, gate::Appraisal& appraisal) {
  const Policy policy = Policy::read(application.home(), ".");
  if (!policy.limits_transfers()) return;
  gate::Transfers transfers = gate::read_transfers(gate::Proposal{.action = action});
  if (transfers.payments.empty() && !base::ascii_lower(base::trim(action)).starts_with("sell "))
    transfers.payments.emplace_back();
  object_to(appraisal, check_transfers(application, policy, transfers));
  if (appraisal.execute()) object_to(appraisal, record_payments(application, policy, transfers));
}

}  // namespace

gate::Decision decide(Application& application, const gate::DecisionRequest& request, const gate::Call& call) {
  // An agent's blank request is worth a record, and a person's slip is not.
  if (request.is_trial && (base::trim(request.proposal.mandate).empty() || base::trim(request.proposal.action).empty()))
    throw base::UsageError("The mandate or the action is blank. A trial needs both.");
  const GateQuestion question("verify_decision", gate::request_json(request));
  gate::Decision decision = application.gate().decide(request, call);
  DecisionBasis basis;
  try {
    if (decision.verdict != gate::Verdict::error) apply_policy(application, request.proposal, decision, basis);
  } catch (const std::exception& failure) {
    decision.fail(fmt::format("The policy could not be applied: {}", failure.what()));
  }
  return with_receipt(application, question, std::move(decision), basis,
                      [&](const gate::Decision& result) { return gate::envelope_json(request, result); });
}

gate::Decision record_call(Application& application, const gate::DecisionRequest& request, gate::Decision decision,
                           const CallRecord& call) {
  const GateQuestion question("verify_decision", gate::request_json(request), call.overruled);
  return with_receipt(application, question, std::move(decision), call.basis, [&](const gate::Decision& result) {
    Json answer = gate::envelope_json(request, result);
    answer["call"] = {{"host", call.host},
                      {"conversation", call.conversation},
                      {"folder", call.folder.string()},
                      {"outcome", base::name_of(call.outcome)}};
    return answer;
  });
}

gate::Appraisal verify_claim(Application& application, const gate::ClaimRequest& request, const gate::Call& call) {
  const GateQuestion question("verify_claim", gate::request_json(request));
  const auto find_receipts = [&](const std::string& prefix) { return tested_commits(application, prefix); };
  return with_receipt(application, question, application.gate().verify_claim(request, find_receipts, call), {},
                      gate::claim_json);
}

gate::Appraisal verify_trade(Application& application, const gate::TradeRequest& request, const gate::Call& call) {
  const GateQuestion question("verify_trade", gate::request_json(request));
  gate::Appraisal appraisal = application.gate().verify_trade(request, call);
  const gate::Verdict of_engine = appraisal.verdict;
  try {
    if (appraisal.verdict != gate::Verdict::error) hold_trade_to_policy(application, request.action, appraisal);
  } catch (const std::exception& failure) {
    appraisal.fail(fmt::format("The policy could not be applied: {}", failure.what()));
  }
  const DecisionBasis basis{appraisal.verdict == of_engine ? std::nullopt : std::optional(Decider::policy)};
  return with_receipt(application, question, std::move(appraisal), basis, gate::trade_json);
}

std::optional<store::StoredDecision> find_decision(Application& application, std::string_view id) {
  const std::string name = id_prefix(id);
  store::DecisionStore& decisions = application.store().decisions();
  auto ids = decisions.ids_matching(name);
  if (ids.empty()) ids = decisions.ids_matching(base::ascii_lower(name));
  const auto found = only_match(ids, name);
  return found ? decisions.find(*found) : std::nullopt;
}

}  // namespace proofgate::app
