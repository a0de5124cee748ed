#include "app/gating/commit_receipts.hpp"

#include "app/gating/shipping_objections.hpp"
#include "app/runs/standing.hpp"
#include "app/runs/tested_commits.hpp"

namespace proofgate::app {
namespace {

// A test that failed is no less a failure for a script that exited 0.
bool has_failed(const evidence::Report& report) {
  return report.verdict == evidence::Verdict::fail ||
         evidence::signed_test_counts(report).value_or(evidence::TestCounts{}).failed > 0;
}

}  // namespace

CommitReceipts::CommitReceipts(Application& application, const Policy& policy, const std::string& prefix) {
  const auto is_trusted = [&](const std::string& key_id) { return policy.trusts_key(key_id); };
  for (evidence::Report& report : signed_reports(application, prefix, is_trusted)) {
    commits.insert(report.subject.commit);
    if (!evidence::tests_from(report)) ordinary.push_back(report);
    const bool passed = evidence::standing_verdict(report) == evidence::Verdict::pass;
    if (evidence::tests_from(report)) {
      if (passed) grafts.push_back(std::move(report));
    } else if (!pass && passed) {
      pass = std::move(report);
    } else if (!pass && !failure && has_failed(report)) {
      failure = std::move(report);
    } else if (!undecided) {
      undecided = std::move(report);
    }
  }
}

Objections receipt_objections(const CommitReceipts& receipts, const std::string& commit, const std::string& verify) {
  if (receipts.failure) {
    const std::string failed = fmt::format("Commit {} failed verification (`proofgate show {}`)", short_commit(commit),
                                           receipts.failure->run_id);
    return {receipts.pass ? doubt(failed + " after it had passed. Should it ship?")
                          : refusal(fmt::format("{}. Mend it, commit, and run {}.", failed, verify))};
  }
  if (!receipts.pass && receipts.undecided) {
    return {doubt(fmt::format(
        "Commit {} has no PASS receipt: its run could not decide (`proofgate show {}`). Should it ship without one?",
        short_commit(commit), receipts.undecided->run_id))};
  }
  if (!receipts.pass) {
    return {refusal(fmt::format("Commit {} has no PASS receipt from a trusted key. Run {}, then try again.",
                                short_commit(commit), verify))};
  }
  if (standing_of(*receipts.pass) == Standing::passed_without_tests)
    return {doubt(fmt::format("Commit {} has a PASS receipt, but no test was counted. Should it ship untested?",
                              short_commit(commit)))};
  return {};
}

}  // namespace proofgate::app
