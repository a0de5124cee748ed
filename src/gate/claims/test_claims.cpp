#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "gate/claims/exact_check.hpp"

namespace proofgate::gate {
namespace {

struct TestClaim {
  std::string commit;
  bool says_pass = true;
  // OWNER/NAME, if the claim names one.
  std::string repository;
  // The sentence says this and nothing else.
  bool whole = false;
};

std::optional<TestClaim> read_whole_test_claim(const std::string& sentence) {
  constexpr const char* k_tests = R"((?:all (?:of )?)?(?:the |its )?(?:tests|test suite))";
  constexpr const char* k_verb =
      R"((?:all )?(pass(?:es|ed)?|(?:is|are) (?:passing|green)|fail(?:s|ed)?|(?:is|are) failing|do(?:es)? not pass))";
  constexpr const char* k_commit = R"((?:commit )?`?([0-9a-f]{7,40})`?(?: (?:of|in) ([\w.-]+/[\w.-]+))?)";
  static const RE2 tests_first(fmt::format("{} {} (?:at|on|for|in) {}!?", k_tests, k_verb, k_commit));
  static const RE2 commit_first(fmt::format("{} {} {}!?", k_commit, k_verb, k_tests));
  TestClaim claim{.whole = true};
  std::string verb;
  if (!RE2::FullMatch(sentence, tests_first, &verb, &claim.commit, &claim.repository) &&
      !RE2::FullMatch(sentence, commit_first, &claim.commit, &claim.repository, &verb)) {
    return std::nullopt;
  }
  claim.says_pass = !verb.contains("fail") && !verb.contains("not");
  return claim;
}

// One claim for each commit that the sentence names, or one without a commit.
std::vector<TestClaim> read_test_claims(const std::string& sentence) {
  static const RE2 says_pass(
      R"(\b(?:tests|test suite|ci)\b(?: \w+){0,3} (?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)\b|)"
      R"(\bpass(?:es|ed)? (?:all |the |its )+(?:tests|test suite)\b)");
  static const RE2 commit(R"(\b([0-9a-f]{7,40})\b)");
  if (const auto whole = read_whole_test_claim(sentence)) return {*whole};
  if (!RE2::PartialMatch(sentence, says_pass)) return {};
  std::vector<TestClaim> claims;
  re2::StringPiece rest(sentence);
  for (std::string found; RE2::FindAndConsume(&rest, commit, &found);) claims.push_back({.commit = found});
  if (claims.empty()) claims.emplace_back();
  return claims;
}

// Why the receipts settle nothing; empty when they do.
std::string gap_in_receipts(const TestClaim& claim, const std::vector<TestedCommit>& receipts) {
  const auto any = [&](TestOutcome outcome) {
    return std::ranges::find(receipts, outcome, &TestedCommit::outcome) != receipts.end();
  };
  if (receipts.empty()) {
    return fmt::format(
        "No receipt covers commit {0}{1}. Run verify_repository, or `proofgate verify SOURCE --ref {0}`, and ask "
        "again.",
        claim.commit, claim.repository.empty() ? "" : " of " + claim.repository);
  }
  if (std::ranges::any_of(receipts, [&](const auto& receipt) { return receipt.commit != receipts.front().commit; })) {
    return fmt::format("More than one verified commit starts with {}. Give its whole id.", claim.commit);
  }
  if (any(TestOutcome::passed) && any(TestOutcome::failed)) {
    return fmt::format("The tests of commit {} passed in one run and failed in another.", claim.commit);
  }
  if (any(TestOutcome::passed) || any(TestOutcome::failed)) return "";
  if (any(TestOutcome::passed_in_part))
    return fmt::format("Commit {} has projects whose tests were not run.", claim.commit);
  return fmt::format("The run {} of commit {} {}.", receipts.front().run_id, claim.commit,
                     receipts.front().outcome == TestOutcome::none_counted ? "passed, but counted no test"
                                                                           : "ended before its tests had a result");
}

void check_against_receipts(const TestClaim& claim, const ReceiptLookup& find_receipts, ExactCheck& check) {
  if (claim.commit.empty()) {
    check.unproven.emplace_back(
        "Only a receipt shows that tests pass. Name the commit, as in \"the tests pass at commit 1a2b3c4\".");
    return;
  }
  std::vector<TestedCommit> receipts = find_receipts(claim.commit);
  std::erase_if(receipts, [&](const TestedCommit& receipt) {
    return !claim.repository.empty() && !base::ascii_lower(receipt.repository_url).ends_with("/" + claim.repository);
  });
  if (std::string gap = gap_in_receipts(claim, receipts); !gap.empty()) {
    check.unproven.push_back(std::move(gap));
    return;
  }
  const TestedCommit receipt = std::ranges::min(receipts, {}, &TestedCommit::outcome);
  const bool passed = receipt.outcome == TestOutcome::passed;
  // A longer sentence may deny or suppose what it mentions, so a receipt cannot refute it outright.
  auto& contradicted = claim.whole ? check.refuted : check.unproven;
  (passed == claim.says_pass ? check.established : contradicted)
      .push_back(fmt::format("The receipt of run {} says that commit {} of {} {}.", receipt.run_id, receipt.commit,
                             receipt.repository_url, passed ? "passed its tests" : "failed verification"));
}

}  // namespace

bool check_test_claim(std::string_view sentence, const ReceiptLookup& find_receipts, ExactCheck& check) {
  const std::vector<TestClaim> claims = read_test_claims(base::ascii_lower(sentence));
  for (const TestClaim& claim : claims) check_against_receipts(claim, find_receipts, check);
  check.about_tests |= !claims.empty();
  return !claims.empty() && claims.front().whole;
}

}  // namespace proofgate::gate
