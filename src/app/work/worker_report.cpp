#include "app/work/worker_report.hpp"

#include "base/text.hpp"
#include "results/json_lines.hpp"
#include "results/outcome_hash.hpp"
#include "runner/checklist.hpp"

namespace proofgate::app {
namespace {

constexpr std::chrono::minutes k_clock_tolerance{5};

void require_of_report(bool holds, const char* complaint) {
  if (!holds) throw base::Error(complaint);
}

void check_identity(const evidence::Report& report, const store::Run& run) {
  const store::RunRequest& request = run.request;
  require_of_report(report.run_id == run.id, "it is of another run");
  require_of_report(subject_json(report.subject) == subject_json(request.subject),
                    "it is of another repository, commit or skill");
  require_of_report(evidence::tests_from(report) == request.tests_from, "its tests are from another commit");
  require_of_report(!request.trial || evidence::is_result_of(report, *request.trial),
                    "it ran other tests than were asked for");
  const bool has_runtime = report.runtime_digest != evidence::Report().runtime_digest;
  require_of_report(has_runtime || report.verdict == evidence::Verdict::inconclusive, "it names no runtime");
  require_of_report(!has_runtime || !request.contract || request.contract->runtime_digest == report.runtime_digest,
                    "its runtime is not the contract's");
}

void check_verdict(const evidence::Report& report) {
  using runner::CheckId;
  const auto check = [&](CheckId id) -> const evidence::Check& {
    const evidence::Check* found = report.find_check(base::name_of(id));
    require_of_report(found != nullptr, "it lacks a check");
    return *found;
  };
  const auto passed = [&](CheckId id) { return check(id).outcome == evidence::Outcome::passed; };
  const auto succeeded = [&](CheckId id) { return passed(id) && check(id).exit_code == 0; };
  const auto failed = [&](CheckId id) {
    return check(id).outcome == evidence::Outcome::failed && check(id).exit_code.value_or(0) != 0;
  };
  const auto is_harmless = [&](CheckId id) { return succeeded(id) || (!passed(id) && !check(id).exit_code); };
  require_of_report(report.reason_code.has_value() == (report.verdict == evidence::Verdict::inconclusive),
                    "its reason does not fit its verdict");
  if (report.verdict == evidence::Verdict::inconclusive) return;
  require_of_report(passed(CheckId::repository) && passed(CheckId::sandbox), "it has a verdict with no sandbox");
  if (report.verdict == evidence::Verdict::fail) {
    return require_of_report(failed(CheckId::install) || failed(CheckId::build) || failed(CheckId::test),
                             "it says FAIL, and no script failed");
  }
  require_of_report(succeeded(CheckId::install) && is_harmless(CheckId::build) && is_harmless(CheckId::test) &&
                        (succeeded(CheckId::build) || succeeded(CheckId::test)),
                    "it says PASS, and its scripts did not all run and exit 0");
  require_of_report(!passed(CheckId::tests_counted) || succeeded(CheckId::test), "it counts tests that did not run");
}

void check_test_results(const evidence::Report& report, std::string_view lines) {
  results::JsonLinesReader reader([](const results::TestResult&) {});
  reader.feed(lines);
  reader.finish();
  const auto artifact = results::outcome_artifact(lines);
  require_of_report(
      artifact ? results::signed_outcome_hash(report) == artifact->sha256 : !results::signed_outcome_hash(report),
      "its test results are not those whose hash it gives");
}

RunResult read_worker_report(const store::HandedIn& handed_in) {
  const auto [first_line, test_results] = base::cut(handed_in.text, "\n");
  const Json parsed = base::parse_json(first_line);
  const base::JsonReader json(parsed);
  if (const auto given = json.find("systemError")) {
    store::SystemError error = store::read_system_error(*given);
    require_of_report(error.code == "RUNTIME_IMAGE_MISMATCH" && handed_in.run.request.contract, "its error is unknown");
    return store::SystemError{error.code, base::printable(base::head(error.message, 500)), false};
  }
  runner::Verification verification{evidence::read_report(json["report"]),
                                    evidence::read_observations(json["observations"]), std::string(test_results)};
  const evidence::Report& report = verification.report;
  check_identity(report, handed_in.run);
  check_verdict(report);
  check_test_results(report, test_results);
  const auto counted = evidence::signed_test_counts(report);
  require_of_report(!counted || counted == verification.observations.tests, "it gives two counts of its tests");
  const base::Time completed = store::state_after(report).completed_at.value();
  require_of_report(
      completed > handed_in.run.started_at.value() - k_clock_tolerance && completed < handed_in.now + k_clock_tolerance,
      "its time is not the run's; set the worker's clock");
  return verification;
}

}  // namespace

std::string worker_report_text(const RunResult& result) {
  if (const auto* error = std::get_if<store::SystemError>(&result)) {
    return base::dump_json({{"systemError", store::system_error_json(*error)}});
  }
  const auto& [report, observations, test_results] = std::get<runner::Verification>(result);
  return base::dump_json({{"report", report_json(report)}, {"observations", observations_json(observations)}}) + "\n" +
         test_results;
}

RunResult checked_worker_report(const store::HandedIn& handed_in) {
  try {
    return read_worker_report(handed_in);
  } catch (const std::exception& failure) {
    return issuance_failure(fmt::format("The worker's report was refused: {}.", base::head(failure.what(), 500)));
  }
}

}  // namespace proofgate::app
