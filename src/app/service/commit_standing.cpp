#include "app/service/commit_standing.hpp"

namespace proofgate::app {
namespace {

// For each verdict, so that no number of passes can hide a failure.
constexpr std::size_t k_max_runs_for_standing = 500;

}  // namespace

Standing commit_standing(Service& service, const Caller& caller, const std::string& repository_url,
                         const std::string& commit) {
  const RunArchive everything = service.archive(Caller::local());
  const auto newest_signed = [&](evidence::Verdict verdict,
                                 evidence::Verdict standing) -> std::optional<evidence::Report> {
    for (const store::RunSummary& summary : everything.list({.commit = commit,
                                                             .limit = k_max_runs_for_standing,
                                                             .repository_url = repository_url,
                                                             .verdict = verdict})) {
      const store::RunView run = everything.view(summary.id);
      if (!run.receipt || !(run.audience.is_public || caller.may_cancel(run.audience))) continue;
      auto report = evidence::check_receipt(run.receipt->text, service.keys().lookup()).report;
      if (!report || report->subject.commit != commit || evidence::tests_from(*report)) continue;
      if (evidence::standing_verdict(*report) == standing) return report;
    }
    return std::nullopt;
  };
  const auto newest = [&](evidence::Verdict standing) {
    const auto report = newest_signed(standing, standing);
    return report || standing != evidence::Verdict::inconclusive ? report
                                                                 : newest_signed(evidence::Verdict::pass, standing);
  };
  const auto pass = newest(evidence::Verdict::pass);
  if (newest(evidence::Verdict::fail)) return pass ? Standing::disputed : Standing::failed;
  if (!pass) return newest(evidence::Verdict::inconclusive) ? Standing::inconclusive : Standing::unverified;
  if (!evidence::projects_not_run(*pass).empty()) return Standing::passed_in_part;
  return pass->counts_a_passing_test() ? Standing::passed : Standing::passed_without_tests;
}

}  // namespace proofgate::app
