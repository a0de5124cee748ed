#include "app/runs/reproduction.hpp"

#include "app/runs/run_json.hpp"

namespace proofgate::app {
namespace {

Json child_json(const store::Run& run) {
  const Json state = run_state_json(run);
  return {{"runId", run.id},
          {"status", state.at("status")},
          {"verdict", state.at("verdict")},
          {"receipt", state.at("links").at("receipt")}};
}

const char* job_status(const ReproductionJob& job, const std::optional<evidence::Reproduction>& result) {
  if (result) return result->consistent ? "COMPLETED" : "INCONCLUSIVE";
  const bool waits =
      job.baseline.status == store::RunStatus::queued && job.candidate.status == store::RunStatus::queued;
  return waits ? "QUEUED" : "RUNNING";
}

}  // namespace

std::optional<evidence::Reproduction> ReproductionJob::result() const {
  if (!baseline.is_final() || !candidate.is_final()) return std::nullopt;
  return evidence::judge_reproduction(baseline.report, candidate.report);
}

std::vector<evidence::FileDifference> ReproductionJob::differing_files() const {
  if (!baseline.report || !candidate.report) return {};
  return evidence::differing_files(baseline.observations, candidate.observations);
}

Json job_json(const ReproductionJob& job) {
  const auto result = job.result();
  return {{"contractVersion", evidence::k_contract_version},
          {"id", job.id},
          {"createdAt", base::format_time(job.baseline.created_at)},
          {"children", Json::array({child_json(job.baseline), child_json(job.candidate)})},
          {"links", {{"self", "/api/reproducibility/" + job.id}}},
          {"status", job_status(job, result)},
          {"verdict", result ? Json(base::name_of(result->verdict)) : Json()},
          {"reasonCode", result ? base::or_null(result->reason_code) : Json()},
          {"comparison", result ? result->comparison : Json()}};
}

Json differing_files_json(const std::vector<evidence::FileDifference>& differences) {
  Json files = Json::array();
  for (const evidence::FileDifference& file : differences) {
    files.push_back({{"path", file.path},
                     {"baselineSha256", base::or_null(file.baseline_sha256)},
                     {"candidateSha256", base::or_null(file.candidate_sha256)}});
  }
  return files;
}

}  // namespace proofgate::app
