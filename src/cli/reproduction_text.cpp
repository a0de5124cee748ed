#include "cli/reproduction_text.hpp"

#include "app/runs/run_json.hpp"
#include "cli/output.hpp"
#include "cli/run_text.hpp"
#include "results/outcome_hash.hpp"

namespace proofgate::cli {
namespace {

constexpr std::size_t k_max_files_shown = 20;

std::string describe_difference(const evidence::FileDifference& file) {
  if (file.baseline_sha256 && file.candidate_sha256) return file.path;
  return fmt::format("{} (only in the {} run)", file.path, file.baseline_sha256 ? "first" : "second");
}

std::string describe_child(const store::Run& run) {
  std::string text = fmt::format("{}  {}", run.id, state_of(run));
  if (run.system_error) text += fmt::format("  {}: {}", run.system_error->code, run.system_error->message);
  if (run.report && run.report->reason_code) text += "  " + *run.report->reason_code;
  return text;
}

void print_disagreement(const app::ReproductionJob& job, const evidence::Reproduction& result,
                        const std::vector<evidence::FileDifference>& files) {
  Text text;
  text.line().add("INCONCLUSIVE", Tone::doubtful).line("  " + describe_subject(job.baseline.request.subject));
  text.field("Why", fmt::format("{}: {}", result.reason_code.value(),
                                result.comparison.is_null()
                                    ? "A run was cancelled or left no report, so nothing was compared; try again."
                                    : "The two runs of this commit did not end alike."));
  text.field("First", describe_child(job.baseline)).field("Second", describe_child(job.candidate));
  if (!result.comparison.is_null() && results::signed_outcome_hash(job.baseline.report.value()) !=
                                          results::signed_outcome_hash(job.candidate.report.value()))
    text.field("Tests", "Their names or outcomes differ; `proofgate export RUN --as junit` lists those of each run.");
  for (std::size_t index = 0; index < std::min(files.size(), k_max_files_shown); ++index) {
    text.field(index == 0 ? "Differs" : "", describe_difference(files[index]));
  }
  if (files.size() > k_max_files_shown) {
    text.field("", fmt::format("and {} more, which --json lists", files.size() - k_max_files_shown));
  }
  text.print();
}

}  // namespace

ExitCode report_reproduction(const app::ReproductionJob& job, const std::vector<evidence::FileDifference>& files,
                             bool as_json) {
  const evidence::Reproduction result = job.result().value();
  if (as_json) {
    Json json = app::job_json(job);
    const Json second = app::run_json_with_observations(job.candidate);
    json["differingFiles"] = app::differing_files_json(files);
    json["findings"] = second.at("findings");
    json["tests"] = second.at("tests");
    print_json(json);
  } else if (result.consistent) {
    print_run_result(job.candidate);
    Text().field("Twice", fmt::format("Run {} had the same outcomes and build output.", job.baseline.id)).print();
  } else {
    print_disagreement(job, result, files);
  }
  return exit_code_for(base::name_of(result.verdict));
}

}  // namespace proofgate::cli
