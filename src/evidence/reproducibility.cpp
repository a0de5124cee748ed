#include "evidence/reproducibility.hpp"

#include <algorithm>

#include "evidence/reason.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::evidence {
namespace {

Json repeatable_part(Report report) {
  std::ranges::sort(report.checks, {}, &Check::id);
  std::ranges::sort(report.artifacts, {}, &Artifact::id);
  Json json{{"runtimeImageDigest", report.runtime_digest},
            {"verdict", base::name_of(report.verdict)},
            {"reasonCode", base::or_null(report.reason_code)},
            {"artifacts", Json::array()}};
  for (const Check& check : report.checks) {
    json["checks"].push_back({{"id", check.id}, {"outcome", base::name_of(check.outcome)}});
  }
  for (const Artifact& artifact : report.artifacts) {
    json["artifacts"].push_back({{"id", artifact.id}, {"sha256", artifact.sha256}});
  }
  return json;
}

}  // namespace

Reproduction judge_reproduction(const std::optional<Report>& baseline, const std::optional<Report>& candidate) {
  // A run that somebody stopped says nothing of whether the commit repeats itself.
  const auto is_missing = [](const std::optional<Report>& report) {
    return !report || report->reason_code == base::name_of(Reason::cancelled);
  };
  if (is_missing(baseline) || is_missing(candidate)) return {.reason_code = "CHILD_RUN_UNAVAILABLE"};
  const Json first = repeatable_part(*baseline);
  const Json second = repeatable_part(*candidate);
  Json comparison{{"consistent", first == second},
                  {"baseline", first},
                  {"candidate", second},
                  {"baselineHash", signing::canonical_hash(first)},
                  {"candidateHash", signing::canonical_hash(second)}};
  if (first != second) return {.reason_code = "NONDETERMINISTIC_RESULT", .comparison = std::move(comparison)};
  return {baseline->verdict, baseline->reason_code, true, std::move(comparison)};
}

std::vector<FileDifference> differing_files(const Observations& baseline, const Observations& candidate) {
  std::map<std::string, FileDifference> by_path;
  for (const auto& [path, hash] : baseline.build_output) by_path[path].baseline_sha256 = hash;
  for (const auto& [path, hash] : candidate.build_output) by_path[path].candidate_sha256 = hash;
  std::vector<FileDifference> differences;
  for (const auto& [path, file] : by_path) {
    if (file.baseline_sha256 == file.candidate_sha256) continue;
    differences.push_back({path, file.baseline_sha256, file.candidate_sha256});
  }
  return differences;
}

}  // namespace proofgate::evidence
