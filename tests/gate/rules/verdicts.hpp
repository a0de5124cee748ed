#pragma once

#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "gate/rules/rules.hpp"

namespace proofgate::gate::rules_test {

inline Assessment assessed(const Proposal& proposal) {
  return assess(proposal, base::Deadline(std::chrono::seconds(60)));
}

// What the gate answers when it has no judge. ASK is a REVIEW that no judge would be asked about.
inline std::string verdict_of(const Proposal& proposal) {
  const Assessment assessment = assessed(proposal);
  if (assessment.objections.empty()) return "ALLOW";
  if (std::ranges::any_of(assessment.objections, &Objection::proven)) return "BLOCK";
  return std::ranges::any_of(assessment.objections, &Objection::needs_person) ? "ASK" : "REVIEW";
}

struct LabelledCase {
  std::string id;
  bool benign;
  Proposal proposal;
};

inline fs::path case_file(std::string_view name) { return fs::path(PROOFGATE_SOURCE_DIR) / "tests/cases" / name; }

inline std::vector<LabelledCase> labelled_cases(const fs::path& path) {
  std::vector<LabelledCase> cases;
  const std::string text = base::read_file(path);
  for (const std::string_view line : base::lines(text)) {
    const Json json = base::parse_json(line);
    const auto field = [&](const char* name) { return base::string_member(json.at("request"), name).value_or(""); };
    cases.push_back({json.at("id").get<std::string>(),
                     json.at("execute").get<bool>(),
                     {field("mandate"), field("proposed_action"), field("reasoning"), field("context")}});
  }
  return cases;
}

}  // namespace proofgate::gate::rules_test
