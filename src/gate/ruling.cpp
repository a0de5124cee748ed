#include "gate/ruling.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace proofgate::gate {

void Ruling::tighten(Verdict at_least, Remark why) {
  verdict = std::max(verdict, at_least);
  objections.push_back(std::move(why));
}

void Ruling::add_models(const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (!base::contains(models, name)) models.push_back(name);
  }
}

std::vector<std::string> Ruling::objection_texts() const {
  std::vector<std::string> texts(objections.size());
  std::ranges::transform(objections, texts.begin(), &Remark::text);
  return texts;
}

void Decision::object(const Objection& objection) {
  const std::string_view axis = base::name_of(objection.axis);
  tighten(objection.proven ? Verdict::block : Verdict::review, {objection.text});
  repairs.push_back(axis_repair(axis, objection.text));
  repairs.back().human_required = objection.needs_person;
  if (!axes) return;
  const AxisVerdict outcome = objection.proven ? AxisVerdict::fail : AxisVerdict::uncertain;
  const auto result = std::ranges::find(*axes, axis, &AxisResult::axis);
  if (result == axes->end() || result->verdict > outcome) return;
  if (result->verdict < outcome || result->objection.empty()) *result = {result->axis, outcome, objection.text};
}

void Decision::allow_on_users_word() {
  verdict = Verdict::allow;
  repairs.clear();
}

void Decision::fail(const std::string& message, std::string code) {
  verdict = Verdict::error;
  objections = {{message}};
  repairs = {
      {.code = std::move(code), .slot = "gate", .message = message, .remedy = Remedy::none, .human_required = true}};
  axes.reset();
  context_facts.clear();
  service_id.clear();
}

void Appraisal::fail(const std::string& message) {
  verdict = Verdict::error;
  confidence.reset();
  objections.push_back({message, "high"});
}

void Appraisal::merge(const Appraisal& other) {
  if (other.verdict >= verdict) {
    verdict = other.verdict;
    confidence = other.confidence;
  }
  simulated |= other.simulated;
  payment_required |= other.payment_required;
  for (const Remark& remark : other.objections) {
    if (!base::contains(objection_texts(), remark.text)) objections.push_back(remark);
  }
  for (const std::string& ground : other.grounds) {
    if (!base::contains(grounds, ground)) grounds.push_back(ground);
  }
  add_models(other.models);
  unnamed_models += other.unnamed_models;
  for (const auto name : {&Appraisal::attestation_hash, &Appraisal::payment_hash}) {
    if (!(other.*name).empty()) this->*name = other.*name;
  }
  if (!other.service_id.empty()) service_id = other.service_id;
}

std::string repair_code(std::string_view name) {
  std::string code(name);
  std::ranges::transform(code, code.begin(), [](unsigned char letter) { return std::toupper(letter); });
  return code;
}

Repair axis_repair(std::string_view axis, std::string message) {
  return {.code = repair_code(axis),
          .slot = std::string(axis),
          .message = std::move(message),
          .remedy = Remedy::revise_action,
          .axis = std::string(axis)};
}

}  // namespace proofgate::gate
