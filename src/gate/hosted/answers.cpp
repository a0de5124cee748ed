#include "gate/hosted/answers.hpp"

#include <fmt/ranges.h>

#include "base/encoding.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

Json x402_header(const base::HttpResponse& response, const char* name) {
  const auto found = response.headers.find(name);
  return found == response.headers.end() ? Json() : base::json_or_null(base::from_base64(found->second).value_or(""));
}

std::vector<std::string> offered_prices(const Json& challenge) {
  constexpr double k_units_per_usdc = 1e6;
  std::vector<std::string> prices;
  for (const Json& offer : answer_items(challenge, "accepts")) {
    const auto amount = base::parse_number<std::uint32_t>(first_answer_text(offer, {"amount", "maxAmountRequired"}));
    if (amount)
      prices.push_back(fmt::format("{} USDC on {}", *amount / k_units_per_usdc, answer_text(offer, "network")));
  }
  return prices;
}

Verdict appraisal_verdict(std::string_view said) {
  if (said == "allow" || said == "pass") return Verdict::allow;
  if (said == "block" || said == "fail") return Verdict::block;
  return said.empty() ? Verdict::unknown : Verdict::uncertain;
}

}  // namespace

std::string answer_text(const Json& value, std::string_view name) {
  return std::string(base::trim(base::printable(base::string_member(value, name).value_or(""))));
}

std::string first_answer_text(const Json& value, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (std::string text = answer_text(value, name); !text.empty()) return text;
  }
  return "";
}

const Json::array_t& answer_items(const Json& value, std::string_view name) {
  static const Json::array_t none;
  const Json& found = base::member(value, name);
  return found.is_array() ? found.get_ref<const Json::array_t&>() : none;
}

std::optional<double> answer_share(const Json& value, std::string_view name) {
  const Json& found = base::member(value, name);
  if (!found.is_number() || found < 0 || found > 1) return std::nullopt;
  return found.get<double>();
}

std::optional<Verdict> answer_verdict(const Json& value) {
  const std::string said = base::ascii_lower(base::string_member(value, "verdict").value_or(""));
  for (const Verdict verdict : {Verdict::allow, Verdict::block, Verdict::review, Verdict::uncertain}) {
    if (said == base::ascii_lower(base::name_of(verdict))) return verdict;
  }
  return std::nullopt;
}

void read_provenance(const Json& answer, Ruling& ruling) {
  const Json& meta = base::member(answer, "meta");
  ruling.engine = Engine::hosted;
  ruling.service_id = answer_text(answer, "id");
  ruling.add_models(base::strings_in(base::member(meta, "models_used")));
  if (const Json& sandbox = base::member(meta, "sandbox"); !sandbox.is_null() && sandbox != false)
    mark_simulated(ruling);
}

void mark_simulated(Ruling& ruling) {
  if (std::exchange(ruling.simulated, true)) return;
  ruling.objections.push_back(
      {"This verdict comes from the service's sandbox, which makes it up. Unset DQL_SANDBOX for a real one."});
}

std::string payment_advice(const Remote& remote, const base::HttpResponse& response) {
  const Json body = base::json_or_null(response.body);
  auto prices = offered_prices(x402_header(response, "payment-required"));
  if (prices.empty()) prices = offered_prices(body);
  if (prices.empty()) prices = offered_prices(base::member(body, "x402"));
  return remote.without_secrets(fmt::format(
      "{} HTTP 402: payment required{}. Set THOUGHTPROOF_API_KEY to an operator key with credit in this server's "
      "environment, or set PROOFGATE_ENGINE=local to check without an account.",
      remote.name, prices.empty() ? "" : fmt::format(" ({})", fmt::join(prices, " or "))));
}

Appraisal unpaid_appraisal(const Remote& remote, const base::HttpResponse& response) {
  Appraisal appraisal;
  appraisal.fail(payment_advice(remote, response));
  appraisal.payment_required = true;
  return appraisal;
}

Appraisal read_appraisal(const Json& answer, const base::HttpResponse& response) {
  Appraisal appraisal;
  appraisal.verdict = appraisal_verdict(base::ascii_lower(base::string_member(answer, "verdict").value_or("")));
  appraisal.confidence = answer_share(answer, "confidence");
  appraisal.payment_hash = first_answer_text(x402_header(response, "payment-response"), {"txHash", "transaction"});
  appraisal.attestation_hash = answer_text(base::member(answer, "onchain_proof"), "hash");
  if (appraisal.attestation_hash.empty())
    appraisal.attestation_hash = answer_text(base::member(answer, "attestation"), "hash");
  if (const Json& count = base::member(answer, "modelCount"); count.is_number_unsigned()) {
    appraisal.unnamed_models = count.get<std::uint16_t>();
  }
  read_provenance(answer, appraisal);
  if (!appraisal.models.empty()) appraisal.unnamed_models = 0;
  return appraisal;
}

}  // namespace proofgate::gate
