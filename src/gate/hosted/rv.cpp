#include "base/text.hpp"
#include "gate/hosted/answers.hpp"
#include "gate/hosted/hosted.hpp"
#include "gate/hosted/services.hpp"

namespace proofgate::gate {
namespace {

Remark read_rv_objection(const Json& objection) {
  if (objection.is_string()) return {base::printable(objection.get<std::string>())};
  Remark remark{first_answer_text(objection, {"explanation", "description", "text", "claim"})};
  if (std::string severity = first_answer_text(objection, {"severity", "materiality"}); !severity.empty()) {
    remark.severity = std::move(severity);
  }
  return remark;
}

Appraisal read_rv_response(const Remote& remote, const base::HttpResponse& response) {
  if (response.status == 402) return unpaid_appraisal(remote, response);
  const Json answer = remote.read(response);
  Appraisal appraisal = read_appraisal(answer, response);
  for (const Json& objection : answer_items(answer, "objections")) {
    if (Remark remark = read_rv_objection(objection); !remark.text.empty())
      appraisal.objections.push_back(std::move(remark));
  }
  if (std::string summary = first_answer_text(answer, {"summary", "reasoning"}); !summary.empty()) {
    appraisal.grounds.push_back(std::move(summary));
  }
  return appraisal;
}

}  // namespace

Appraisal ask_rv(const Settings& settings, const ClaimRequest& request, const Call& call) {
  const Remote remote = operator_service(settings, "RV", "/v1/check");
  call.progress("Asking RV");
  const base::HttpResponse response = remote.send({{"claim", request.claim},
                                                   {"stakeLevel", base::name_of(request.stake)},
                                                   {"domain", base::name_of(request.domain)},
                                                   {"speed", base::name_of(request.speed)}},
                                                  call.deadline);
  if (response.status != 404) return read_rv_response(remote, response);
  Appraisal appraisal;
  appraisal.verdict = Verdict::unknown;
  appraisal.objections.push_back({"RV HTTP 404: nothing answers there. Check THOUGHTPROOF_BASE_URL."});
  return appraisal;
}

Appraisal ask_rv(const Settings& settings, const TradeRequest& request, const Call& call) {
  const Remote remote = rv_for_trade(settings);
  Json body{{"claim", fmt::format("{}. Thesis: {}", request.action, request.thesis)},
            {"context", "The agent's reasoning for this trade: " + request.reasoning},
            {"stakeLevel", base::name_of(request.stake)},
            {"speed", "standard"},
            {"onchain", true}};
  if (!request.situation.empty()) body["situation"] = "The market before the decision: " + request.situation;
  call.progress("Asking RV");
  Appraisal appraisal = read_rv_response(remote, remote.send(body, call.deadline));
  if (appraisal.verdict == Verdict::unknown) appraisal.verdict = Verdict::uncertain;
  return appraisal;
}

}  // namespace proofgate::gate
