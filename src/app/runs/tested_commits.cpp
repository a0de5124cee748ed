#include "app/runs/tested_commits.hpp"

#include "app/runs/standing.hpp"
#include "results/outcome_hash.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_runs_of_a_commit = 200;

// A run of another commit's tests says nothing of this commit's own.
std::vector<evidence::Report> ordinary_signed_reports(Application& application, const std::string& prefix) {
  auto reports = signed_reports(application, prefix, [](const std::string&) { return true; });
  std::erase_if(reports, [](const evidence::Report& report) { return evidence::tests_from(report).has_value(); });
  return reports;
}

gate::TestOutcome test_outcome_of(Standing standing) {
  if (standing == Standing::passed) return gate::TestOutcome::passed;
  if (standing == Standing::passed_in_part) return gate::TestOutcome::passed_in_part;
  if (standing == Standing::passed_without_tests) return gate::TestOutcome::none_counted;
  return standing == Standing::failed ? gate::TestOutcome::failed : gate::TestOutcome::not_reached;
}

}  // namespace

std::vector<evidence::Report> signed_reports(Application& application, const std::string& prefix,
                                             const KeyTrust& trusts_key) {
  store::RunStore& runs = application.store().runs();
  const signing::KeyLookup find_key = trusted_keys(application, trusts_key);
  std::vector<evidence::Report> reports;
  for (const store::RunSummary& run : runs.summarize({.commit = prefix, .limit = k_max_runs_of_a_commit})) {
    const auto receipt = runs.find_receipt(run.id);
    auto report = receipt ? evidence::check_receipt(receipt->text, find_key).report : std::nullopt;
    if (report && report->subject.commit.starts_with(prefix)) reports.push_back(std::move(*report));
  }
  return reports;
}

std::vector<gate::TestedCommit> tested_commits(Application& application, const std::string& prefix) {
  std::vector<gate::TestedCommit> found;
  for (const evidence::Report& report : ordinary_signed_reports(application, prefix)) {
    found.push_back(
        {report.subject.commit, report.subject.repository_url, report.run_id, test_outcome_of(standing_of(report))});
  }
  return found;
}

std::optional<std::int64_t> known_tests_to_pass(Application& application, const std::string& commit,
                                                const evidence::Skill& borrowing) {
  const runner::Catalog& catalog = application.host().catalog;
  // A count that was only printed may be doubled, as by two reporters, so one with results behind it comes first.
  std::optional<std::int64_t> with_results;
  std::optional<std::int64_t> printed;
  for (const evidence::Report& report : ordinary_signed_reports(application, commit)) {
    if (catalog.borrowing(catalog.current(report.subject.skill)) != borrowing) continue;
    auto& most = results::signed_outcome_hash(report) ? with_results : printed;
    most = std::max(most, evidence::tests_to_pass(report));
  }
  return with_results ? with_results : printed;
}

}  // namespace proofgate::app
