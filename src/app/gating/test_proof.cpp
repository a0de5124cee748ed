#include "app/gating/test_proof.hpp"

#include <future>

#include "app/gating/shipping_objections.hpp"
#include "app/proofs/proving.hpp"
#include "app/turns/turn_text.hpp"
#include "evidence/weakening.hpp"
#include "shell/word.hpp"

namespace proofgate::app {
namespace {

bool has_same_files(const evidence::TestSuite& left, const evidence::TestSuite& right) {
  const auto is_same = [](const auto& one, const auto& other) {
    return one.first == other.first && one.second.hash == other.second.hash;
  };
  return std::ranges::equal(left.tests, right.tests, is_same) && left.scripts == right.scripts &&
         left.configuration == right.configuration && left.runners == right.runners;
}

std::string findings_text(const std::vector<evidence::Finding>& findings) {
  std::string text;
  for (const evidence::Finding& finding : findings)
    text += fmt::format(" {}: {}", base::name_of(finding.code), finding.message());
  return text;
}

}  // namespace

TestProof::TestProof(Application& application, const Policy& policy, Span span, const base::Deadline& deadline)
    : application_(application), policy_(policy), span_(std::move(span)) {
  if (!span_.base || span_.base == span_.commit) return;
  const auto suite_at = [&](const std::string& name) {
    const auto repository = application.host().open_offline(span_.top, deadline);
    return runner::find_test_suite(application.host().catalog,
                                   repository->open(repository->resolve(name, deadline), deadline));
  };
  auto reading = std::async(std::launch::async, suite_at, *span_.base);
  const evidence::TestSuite candidate = suite_at(span_.commit);
  const evidence::TestSuite baseline = reading.get();
  is_needed_ = !has_same_files(baseline, candidate);
  weakenings_ = evidence::weakenings(baseline, candidate);
}

std::string TestProof::command() const {
  return fmt::format("`proofgate prove {} --base {} --ref {}`", shell::quoted(shell::Words{{span_.top}}),
                     short_commit(span_.base.value()), short_commit(span_.commit));
}

std::optional<gate::Objection> TestProof::objection(bool passed_old_tests,
                                                    const std::vector<evidence::Finding>& of_run) const {
  if (!span_.base)
    return doubt(
        "It is not known at which commit the conversation began, so the tests may have been weakened. Should this "
        "ship?");
  const std::string since = fmt::format("since the conversation began at {}", short_commit(*span_.base));
  const auto is_trusted = [&](const std::string& key_id) { return policy_.trusts_key(key_id); };
  const auto proof = is_needed_ ? find_proof(application_, *span_.base, span_.commit, is_trusted) : std::nullopt;
  if (proof && !proof::is_accepted(proof->verdict)) {
    const std::string verdict = fmt::format("The proof of the changes {} is {}", since, line_for_user(*proof));
    if (proof->verdict == proof::Verdict::broken) return refusal(verdict + " Mend it, commit, and prove that commit.");
    return doubt(verdict + " Should it ship?");
  }
  if (is_needed_ && !proof && !passed_old_tests) {
    return doubt(
        fmt::format("Tests were added or changed {}, and there is no proof of that change.{} Run {}, or approve this.",
                    since, findings_text(weakenings_), command()));
  }
  // The old tests ran with the new runner, and after the new scripts, so they cannot vouch for either.
  std::vector<evidence::Finding> findings;
  std::ranges::copy_if(weakenings_, std::back_inserter(findings),
                       [](const auto& finding) { return finding.code == evidence::FindingCode::test_runner_changed; });
  std::ranges::copy_if(of_run, std::back_inserter(findings),
                       [](const auto& finding) { return evidence::is_weakening(finding.code); });
  if (findings.empty()) return std::nullopt;
  return doubt(fmt::format("No run can show that the tests ask as much as they did.{} Should it ship?",
                           findings_text(findings)));
}

}  // namespace proofgate::app
