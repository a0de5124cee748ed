#pragma once

#include "evidence/contract.hpp"
#include "evidence/observations.hpp"
#include "evidence/receipt.hpp"

namespace proofgate::evidence {

enum class SelectorType { run_id, receipt_hash };
constexpr auto enum_names(SelectorType) { return std::array{"run-id", "receipt-hash"}; }

// How a caller named a receipt.
struct Selector {
  SelectorType type;
  std::string value;
};

// Both throw base::JsonError. The second takes the type from the value's shape.
Selector read_selector(const base::JsonReader& json);
Selector selector_for(const std::string& value);

struct ComparedRun {
  Selector selector;
  Receipt receipt;
  Report report;
  std::optional<Contract> contract;
  // Today's edition of the report's skill, if that is an earlier one.
  std::optional<Skill> current_skill;

  const Skill& skill() const { return current_skill ? *current_skill : report.subject.skill; }
};

enum class Mismatch { repository, contract, skill, runtime };
constexpr auto enum_names(Mismatch) {
  return std::array{"REPOSITORY_MISMATCH", "CONTRACT_MISMATCH", "SKILL_MISMATCH", "RUNTIME_MISMATCH"};
}

// The two runs differ in more than their commit, so a changed outcome would say nothing about the code.
class IncompatibleEvidence : public base::Error {
 public:
  explicit IncompatibleEvidence(const std::vector<Mismatch>& mismatches);

  const std::vector<std::string_view>& reason_codes() const { return reason_codes_; }

 private:
  std::vector<std::string_view> reason_codes_;
};

enum class Change { unchanged, resolved, newly_bad, added, removed };
constexpr auto enum_names(Change) { return std::array{"UNCHANGED", "RESOLVED", "NEW", "ADDED", "REMOVED"}; }

struct CheckChange {
  std::string check_id;
  std::optional<Outcome> baseline;
  std::optional<Outcome> candidate;

  Change change() const;
};

enum class Drift { verdict, check_set, check_outcome, artifact };
constexpr auto enum_names(Drift) {
  return std::array{"VERDICT_DRIFT", "CHECK_SET_DRIFT", "CHECK_OUTCOME_DRIFT", "ARTIFACT_DRIFT"};
}

struct Comparison {
  ComparedRun baseline;
  ComparedRun candidate;
  // By id.
  std::vector<CheckChange> checks;
  std::vector<Drift> drift;
};

// Throws IncompatibleEvidence.
Comparison compare(ComparedRun baseline, ComparedRun candidate);
Json comparison_json(const Comparison& comparison);

// The candidate's findings whose code the baseline lacks. These hold for incompatible runs too.
std::vector<Finding> new_findings(const Observations& baseline, const Observations& candidate);

}  // namespace proofgate::evidence
