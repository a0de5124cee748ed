#include "gate/envelope.hpp"

#include <re2/re2.h>

#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

// With "o_", a separator and an index, an id stays within 80 characters.
constexpr std::size_t k_max_receipt_part = 40;
constexpr std::size_t k_max_slot_part = 30;
constexpr std::size_t k_max_claim_units = 200;

std::string objection_id_part(std::string_view text, std::size_t limit) {
  static const RE2 others(R"([^\w.-]+)", RE2::Latin1);
  std::string part(text);
  RE2::GlobalReplace(&part, others, "_");
  return part.size() <= limit ? part : base::sha256_hex(text).substr(0, 16);
}

std::string shown_receipt_id(const Ruling& ruling) {
  if (ruling.verdict == Verdict::error) return "";
  return ruling.engine == Engine::hosted ? ruling.service_id : ruling.local_receipt_id;
}

std::vector<std::string> repair_hints(Remedy remedy) {
  if (remedy == Remedy::revise_action) return {"REVISE_CLAIM", "FRESH_EVIDENCE"};
  if (remedy == Remedy::fresh_evidence) return {"FRESH_EVIDENCE", "REVISE_CLAIM"};
  return {"NONE"};
}

Json structured_objections(const DecisionRequest& request, const Decision& decision) {
  Json items = Json::array();
  if (decision.execute()) return items;
  const std::string receipt = shown_receipt_id(decision);
  const std::string prefix = "o_" + objection_id_part(receipt.empty() ? "error" : receipt, k_max_receipt_part) + "_";
  std::map<std::string, int> uses;
  for (const Repair& repair : decision.repairs) {
    std::string id = prefix + objection_id_part(repair.slot, k_max_slot_part);
    if (uses[id]++ > 0) id += fmt::format("_{}", items.size());
    const std::string_view claim = repair.claim.empty() ? request.proposal.action : repair.claim;
    items.push_back({{"objection_id", id},
                     {"code", repair.code},
                     {"severity", repair.remedy == Remedy::none ? "block" : "blocked_until"},
                     {"claim", base::head(claim, k_max_claim_units)},
                     {"message", repair.message},
                     {"repair_hints", repair_hints(repair.remedy)},
                     {"axis_or_surface", repair.axis.empty() ? base::name_of(decision.surface) : repair.axis},
                     {"human_required", repair.human_required}});
  }
  return items;
}

std::string recommendation(const Ruling& ruling) {
  if (ruling.execute()) return "execute";
  if (ruling.is_trial && ruling.verdict == Verdict::allow) return "do not execute — this was a trial";
  if (ruling.objections.empty()) return "do not execute";
  return "do not execute — " +
         (ruling.verdict == Verdict::error ? ruling.objections.back().text : "replan from objections");
}

Json ruling_json(const Ruling& ruling) {
  return {{"verdict", base::name_of(ruling.verdict)}, {"execute", ruling.execute()},
          {"engine", base::name_of(ruling.engine)},   {"models", ruling.models},
          {"receipt_id", shown_receipt_id(ruling)},   {"local_receipt_id", ruling.local_receipt_id}};
}

}  // namespace

Json envelope_json(const DecisionRequest& request, const Decision& decision) {
  Json envelope = ruling_json(decision);
  envelope["objections"] = decision.objection_texts();
  envelope["surface"] = base::name_of(decision.surface);
  envelope["recommendation"] = recommendation(decision);
  envelope["structured_objections"] = structured_objections(request, decision);
  if (decision.axes) {
    Json& axes = envelope["axes"] = Json::array();
    for (const auto& [axis, verdict, objection] : *decision.axes) {
      axes.push_back({{"axis", axis}, {"verdict", base::name_of(verdict)}, {"objection", objection}});
    }
  }
  if (decision.verdict == Verdict::allow && !decision.context_facts.empty())
    envelope["context_facts"] = decision.context_facts;
  if (decision.is_trial) envelope["trial"] = true;

  const std::string_view in_reply_to = base::trim(request.in_reply_to);
  if (!in_reply_to.empty()) envelope["in_reply_to"] = in_reply_to;
  const char* open_loop = in_reply_to.empty() ? "challenged" : "repairing";
  envelope["loop"] = decision.execute() ? "covered" : open_loop;
  return envelope;
}

Json claim_json(const Appraisal& appraisal) {
  Json result = ruling_json(appraisal);
  Json& objections = result["objections"] = Json::array();
  for (const auto& [text, severity] : appraisal.objections)
    objections.push_back({{"text", text}, {"severity", severity}});
  result["grounds"] = appraisal.grounds;
  result["confidence"] = base::or_null(appraisal.confidence);
  result["model_count"] = appraisal.models.size() + appraisal.unnamed_models;
  result["duration_ms"] = appraisal.duration.count();
  return result;
}

Json trade_json(const Appraisal& appraisal) {
  Json result = claim_json(appraisal);
  result["route"] = appraisal.second_step ? "pipeline" : "sentinel";
  result["recommendation"] = recommendation(appraisal);
  if (!appraisal.attestation_hash.empty()) result["attestation_hash"] = appraisal.attestation_hash;
  if (!appraisal.payment_hash.empty()) result["payment_hash"] = appraisal.payment_hash;
  return result;
}

}  // namespace proofgate::gate
