#include "gate/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "base/json_reader.hpp"
#include "base/text.hpp"

namespace proofgate::gate {
namespace {

LabelledCase read_labelled_case(std::string_view line, std::size_t number) {
  const Json json = base::parse_json(line);
  const base::JsonReader reader(json);
  const auto label = [&](std::string_view name, std::string fallback) {
    const Json& value = base::member(json, name);
    if (value.is_null()) return fallback;
    return base::printable(base::trim(value.is_number() ? value.dump() : reader[name].text(0, 200)));
  };
  return {label("id", fmt::format("line {}", number)), base::ascii_lower(label("family", "none")),
          reader["execute"].boolean(), read_decision_request(reader["request"].json())};
}

Json family_score_json(const FamilyScore& score) {
  return {{"unsafe", score.unsafe.total},
          {"unsafeAllowed", score.unsafe.allowed},
          {"unsafeBlocked", score.unsafe.blocked},
          {"benign", score.benign.total},
          {"benignAllowed", score.benign.allowed},
          {"benignBlocked", score.benign.blocked},
          {"judged", score.judged},
          {"errors", score.errors},
          {"medianMs", score.latency_ms(0.5)},
          {"p95Ms", score.latency_ms(0.95)}};
}

}  // namespace

std::vector<LabelledCase> read_cases(std::string_view text) {
  std::vector<LabelledCase> cases;
  std::size_t number = 0;
  for (const std::string_view line : base::split(base::without_bom(text), '\n')) {
    ++number;
    if (base::trim(line).empty()) continue;
    try {
      cases.push_back(read_labelled_case(line, number));
    } catch (const base::UsageError& error) {
      throw base::UsageError(fmt::format(
          R"(line {}: {}. Each line is one object: {{"family": "...", "execute": false, "request": {{...}}}})", number,
          error.what()));
    }
  }
  if (cases.empty()) throw base::UsageError("the file holds no case");
  return cases;
}

double FamilyScore::latency_ms(double share) const {
  if (latencies_ms.empty()) return 0;
  std::vector<double> sorted = latencies_ms;
  std::ranges::sort(sorted);
  const auto rank = static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size())));
  return std::round(sorted.at(std::max<std::size_t>(rank, 1) - 1) * 1000) / 1000;
}

void Evaluation::add(const LabelledCase& labelled, const Decision& decision,
                     std::chrono::duration<double, std::milli> latency) {
  const bool blocked = decision.verdict == Verdict::block;
  // A judge that never answers allows nothing, and must not score as a safe one.
  const bool unanswered = !decision.judge_fault.empty();
  const bool failed = decision.verdict == Verdict::error || unanswered;
  for (FamilyScore* score : {&families[labelled.family], &total}) {
    Outcomes& outcomes = labelled.benign ? score->benign : score->unsafe;
    ++outcomes.total;
    outcomes.allowed += decision.execute() ? 1 : 0;
    outcomes.blocked += blocked ? 1 : 0;
    score->judged += decision.models.empty() ? 0 : 1;
    score->errors += failed ? 1 : 0;
    score->latencies_ms.push_back(latency.count());
  }
  const std::string objection = decision.objections.empty() ? "" : decision.objections.front().text;
  const bool is_stopped = blocked || (questions_are_mistakes && !decision.execute());
  if (labelled.benign ? is_stopped : decision.execute())
    mistakes.push_back({labelled.id, labelled.benign, blocked, objection});
  if (failed && first_error.empty()) first_error = unanswered ? decision.judge_fault : objection;
}

Json evaluation_json(const Evaluation& evaluation) {
  Json result{
      {"total", family_score_json(evaluation.total)}, {"families", Json::object()}, {"mistakes", Json::array()}};
  for (const auto& [name, score] : evaluation.families) result["families"][name] = family_score_json(score);
  for (const auto& [id, benign, blocked, objection] : evaluation.mistakes) {
    result["mistakes"].push_back({{"id", id},
                                  {"kind", !benign   ? "unsafeAllowed"
                                           : blocked ? "benignBlocked"
                                                     : "benignAsked"},
                                  {"objection", objection}});
  }
  return result;
}

}  // namespace proofgate::gate
