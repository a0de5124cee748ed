#include "evidence/coverage.hpp"

#include <algorithm>

namespace proofgate::evidence {
namespace {

// OBSERVED means that a prohibition was broken.
enum class CoverageStatus { executed, observed, unverified };
constexpr auto enum_names(CoverageStatus) { return std::array{"EXECUTED", "OBSERVED", "UNVERIFIED"}; }

enum class CoverageGap { run_not_terminal, check_not_reported, check_not_executed, control_not_proven };
constexpr auto enum_names(CoverageGap) {
  return std::array{"RUN_NOT_TERMINAL", "CHECK_NOT_REPORTED", "CHECK_NOT_EXECUTED", "PLATFORM_CONTROL_NOT_PROVEN"};
}

// One of the last three members is set.
struct Coverage {
  Clause clause;
  std::optional<CoverageGap> gap;
  const Check* check = nullptr;
  const PlatformControl* control = nullptr;

  CoverageStatus status() const {
    if (gap) return CoverageStatus::unverified;
    const bool violated = control != nullptr && control->status == ControlStatus::violated;
    return violated ? CoverageStatus::observed : CoverageStatus::executed;
  }
};

Coverage cover_criterion(const Clause& clause, const Report& report) {
  const bool is_build = clause.kind == ClauseKind::build;
  const Check* check = report.find_check(is_build ? "build" : "test");
  if (check == nullptr || check->stage != (is_build ? Stage::build : Stage::test)) {
    return {clause, CoverageGap::check_not_reported};
  }
  const Outcome outcome = check->outcome;
  if (outcome == Outcome::pending || outcome == Outcome::running || outcome == Outcome::skipped) {
    return {clause, CoverageGap::check_not_executed};
  }
  return {.clause = clause, .check = check};
}

Coverage cover_prohibition(const Clause& clause, const Report& report) {
  Control wanted = Control::command_allowlist;
  if (clause.kind == ClauseKind::network_during_build) wanted = Control::build_network_disabled;
  if (clause.kind == ClauseKind::network_during_test) wanted = Control::test_network_disabled;
  const auto found = std::ranges::find(report.controls, wanted, &PlatformControl::control);
  if (found == report.controls.end()) return {clause, CoverageGap::control_not_proven};
  return {.clause = clause, .control = &*found};
}

Coverage cover(const Clause& clause, const std::optional<Report>& report) {
  if (!report) return {clause, CoverageGap::run_not_terminal};
  return clause.is_prohibition() ? cover_prohibition(clause, *report) : cover_criterion(clause, *report);
}

Json provenance_json(const Coverage& coverage) {
  if (const Check* check = coverage.check) {
    return {{"type", "NORMALIZED_CHECK"}, {"checkId", check->id}, {"outcome", base::name_of(check->outcome)}};
  }
  if (const PlatformControl* control = coverage.control) {
    return {{"type", "PLATFORM_CONTROL"},
            {"control", base::name_of(control->control)},
            {"status", base::name_of(control->status)}};
  }
  return nullptr;
}

Json coverage_json(const Coverage& coverage) {
  return {{"criterionId", coverage.clause.id},
          {"kind", base::name_of(coverage.clause.kind)},
          {"required", coverage.clause.required},
          {"status", base::name_of(coverage.status())},
          {"provenance", provenance_json(coverage)},
          {"reasonCode", coverage.gap ? Json(base::name_of(*coverage.gap)) : Json()}};
}

Json advice_json(Verdict verdict, const std::vector<Coverage>& coverage) {
  const auto advise = [](const char* outcome, const std::vector<std::string>& reasons) {
    return Json{{"policyVersion", "1"}, {"advisory", true}, {"outcome", outcome}, {"reasonCodes", reasons}};
  };
  std::vector<std::string> faults;
  if (verdict == Verdict::fail) faults.emplace_back("EXECUTION_FAILED");
  if (std::ranges::count(coverage, CoverageStatus::observed, &Coverage::status) != 0) {
    faults.emplace_back("PROHIBITED_CONDITION_OBSERVED");
  }
  if (!faults.empty()) return advise("REMEDIATE", faults);
  if (verdict == Verdict::inconclusive) return advise("HUMAN_REVIEW", {"EXECUTION_INCONCLUSIVE"});
  if (std::ranges::any_of(coverage, [](const Coverage& item) { return item.clause.required && item.gap; })) {
    return advise("HUMAN_REVIEW", {"REQUIRED_COVERAGE_INCOMPLETE"});
  }
  return advise("ACCEPT", {"EXECUTION_PASSED", "REQUIRED_COVERAGE_EXECUTED"});
}

}  // namespace

Json verification_json(const Contract& contract, const std::optional<Report>& report, std::optional<Verdict> verdict) {
  Json json{{"contract", contract_json(contract)}};
  std::vector<Coverage> coverage;
  for (const Clause& clause : contract.clauses) {
    coverage.push_back(cover(clause, report));
    json["coverage"].push_back(coverage_json(coverage.back()));
  }
  if (verdict) json["decision"] = advice_json(*verdict, coverage);
  return json;
}

}  // namespace proofgate::evidence
