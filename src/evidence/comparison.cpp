#include "evidence/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "evidence/wire_types.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

template <base::NamedEnum Enum>
std::vector<std::string_view> names_of(const std::vector<Enum>& values) {
  std::vector<std::string_view> names;
  std::ranges::transform(values, std::back_inserter(names), base::name_of<Enum>);
  return names;
}

std::string describe_mismatches(const std::vector<Mismatch>& mismatches) {
  constexpr std::array k_words{"repository", "verification contract", "skill", "runtime"};
  std::vector<std::string_view> words;
  words.reserve(mismatches.size());
  for (const Mismatch mismatch : mismatches) words.emplace_back(k_words.at(static_cast<std::size_t>(mismatch)));
  return fmt::format("the two runs differ in their {} ({}); compare runs that differ only in their commit",
                     fmt::join(words, " and "), fmt::join(names_of(mismatches), ", "));
}

std::optional<std::string> terms_of(const ComparedRun& run) {
  return run.contract ? std::optional(hash_of_terms(*run.contract)) : std::nullopt;
}

void require_compatible(const ComparedRun& baseline, const ComparedRun& candidate) {
  const Report& before = baseline.report;
  const Report& after = candidate.report;
  std::vector<Mismatch> mismatches;
  if (!is_same_repository(before.subject.repository_url, after.subject.repository_url))
    mismatches.push_back(Mismatch::repository);
  if (terms_of(baseline) != terms_of(candidate)) mismatches.push_back(Mismatch::contract);
  if (baseline.skill() != candidate.skill()) mismatches.push_back(Mismatch::skill);
  if (before.runtime_digest != after.runtime_digest) mismatches.push_back(Mismatch::runtime);
  if (!mismatches.empty()) throw IncompatibleEvidence(mismatches);
}

std::vector<CheckChange> pair_checks(const Report& baseline, const Report& candidate) {
  std::map<std::string, CheckChange> by_id;
  for (const Check& check : baseline.checks) by_id[check.id].baseline = check.outcome;
  for (const Check& check : candidate.checks) by_id[check.id].candidate = check.outcome;
  std::vector<CheckChange> changes;
  changes.reserve(by_id.size());
  for (const auto& [id, pair] : by_id) changes.push_back({id, pair.baseline, pair.candidate});
  return changes;
}

std::vector<Drift> find_drift(const Report& baseline, const Report& candidate, const std::vector<CheckChange>& checks) {
  const auto one_sided = [](const CheckChange& check) { return !check.baseline || !check.candidate; };
  const auto differs = [&](const CheckChange& check) { return !one_sided(check) && check.baseline != check.candidate; };
  const auto same = [](const Artifact& left, const Artifact& right) {
    return left.id == right.id && left.sha256 == right.sha256;
  };
  std::vector<Drift> drift;
  if (baseline.verdict != candidate.verdict) drift.push_back(Drift::verdict);
  if (std::ranges::any_of(checks, one_sided)) drift.push_back(Drift::check_set);
  if (std::ranges::any_of(checks, differs)) drift.push_back(Drift::check_outcome);
  if (!std::ranges::is_permutation(baseline.artifacts, candidate.artifacts, same)) drift.push_back(Drift::artifact);
  return drift;
}

Json compared_run_json(const ComparedRun& run) {
  return {{"selector", {{"type", base::name_of(run.selector.type)}, {"value", run.selector.value}}},
          {"runId", run.report.run_id},
          {"receiptHash", run.receipt.payload_hash},
          {"commitSha", run.report.subject.commit},
          {"verdict", base::name_of(run.report.verdict)},
          {"receipt", base::parse_json(run.receipt.text)}};
}

Json check_change_json(const CheckChange& check) {
  const auto side = [](std::optional<Outcome> outcome) { return outcome ? Json(base::name_of(*outcome)) : Json(); };
  return {{"checkId", check.check_id},
          {"classification", base::name_of(check.change())},
          {"baselineOutcome", side(check.baseline)},
          {"candidateOutcome", side(check.candidate)}};
}

}  // namespace

Selector read_selector(const base::JsonReader& json) {
  const auto type = json.closed({"type", "value"})["type"].named<SelectorType>();
  return {type, type == SelectorType::run_id ? read_uuid(json["value"]) : read_sha256(json["value"])};
}

Selector selector_for(const std::string& value) {
  const Json json(value);
  if (value.size() == 64) return {SelectorType::receipt_hash, read_sha256(base::JsonReader(json, "a receipt hash"))};
  return {SelectorType::run_id, read_uuid(base::JsonReader(json, "a selector that is no receipt hash"))};
}

IncompatibleEvidence::IncompatibleEvidence(const std::vector<Mismatch>& mismatches)
    : Error(describe_mismatches(mismatches)), reason_codes_(names_of(mismatches)) {}

Change CheckChange::change() const {
  if (!baseline) return Change::added;
  if (!candidate) return Change::removed;
  const auto is_bad = [](Outcome outcome) {
    return outcome == Outcome::failed || outcome == Outcome::inconclusive || outcome == Outcome::skipped;
  };
  if (is_bad(*baseline) == is_bad(*candidate)) return Change::unchanged;
  return is_bad(*baseline) ? Change::resolved : Change::newly_bad;
}

Comparison compare(ComparedRun baseline, ComparedRun candidate) {
  require_compatible(baseline, candidate);
  auto checks = pair_checks(baseline.report, candidate.report);
  auto drift = find_drift(baseline.report, candidate.report, checks);
  return {std::move(baseline), std::move(candidate), std::move(checks), std::move(drift)};
}

std::vector<Finding> new_findings(const Observations& baseline, const Observations& candidate) {
  std::vector<Finding> findings = candidate.findings;
  std::erase_if(findings, [&](const Finding& finding) {
    return std::ranges::count(baseline.findings, finding.code, &Finding::code) != 0;
  });
  return findings;
}

Json comparison_json(const Comparison& comparison) {
  const auto& [baseline, candidate, checks, drift] = comparison;
  const Json subject = subject_json(baseline.report.subject);
  const char* version = candidate.report.subject.ref.type == RefType::pull ? k_later_contract_version
                                                                           : baseline.report.subject.contract_version();
  const std::string pair = baseline.selector.value + "/" + candidate.selector.value;
  Json json{{"contractVersion", version},
            {"id", signing::canonical_hash({{"baselineReceiptHash", baseline.receipt.payload_hash},
                                            {"candidateReceiptHash", candidate.receipt.payload_hash}})},
            {"baseline", compared_run_json(baseline)},
            {"candidate", compared_run_json(candidate)},
            {"compatibility",
             {{"repositoryUrl", subject.at("repositoryUrl")},
              {"contractVersion", version},
              {"skill", subject.at("skill")},
              {"runtimeImageDigest", baseline.report.runtime_digest},
              {"verificationContractHash", base::or_null(terms_of(baseline))}}},
            {"driftLabels", names_of(drift)},
            {"links", {{"self", "/api/comparisons/" + pair}, {"ui", "/compare/" + pair}}}};
  for (const CheckChange& check : checks) json["checks"].push_back(check_change_json(check));
  return json;
}

}  // namespace proofgate::evidence
