#include "app/service/commit_standing.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/wire_types.hpp"

namespace proofgate::app {
namespace {

using evidence::RefType;
using evidence::Verdict;

// For each verdict, so that no number of passes can hide a failure.
constexpr std::size_t k_max_runs_for_standing = 500;

class PublicRuns {
 public:
  PublicRuns(Service& service, const std::string& repository_url) : service_(service), url_(repository_url) {}

  Standing standing_of_commit(const std::string& commit) const {
    const auto pass = best(commit, Verdict::pass);
    const auto fail = best(commit, Verdict::fail);
    if (fail == Standing::failed) return rank_of(pass) == k_decided ? Standing::disputed : Standing::failed;
    return std::ranges::max({pass, best(commit, Verdict::inconclusive), fail}, {}, rank_of);
  }

  // Anyone may run an older commit in the ref's name, so only a run that found it at the tip counts.
  std::optional<std::string> newest_commit_of(const std::string& name) const {
    for (const store::RunSummary& run : with_receipts({})) {
      const evidence::Ref& ref = run.subject.ref;
      if (ref.value != name || (ref.type != RefType::branch && ref.type != RefType::tag)) continue;
      if (service_.archive(Caller::local()).run(run.id).observations.was_tip) return run.subject.commit;
    }
    return std::nullopt;
  }

  // Anyone can open a pull request whose commit starts with the same digits.
  std::optional<std::string> only_commit_starting_with(const std::string& digits) const {
    std::set<std::string> commits;
    for (const store::RunSummary& run : with_receipts({.commit = digits})) {
      if (run.subject.ref.type != RefType::pull) commits.insert(run.subject.commit);
    }
    return commits.size() == 1 ? std::optional(*commits.begin()) : std::nullopt;
  }

 private:
  static constexpr int k_decided = 4;

  static int rank_of(Standing standing) {
    constexpr std::array k_undecided{Standing::unverified, Standing::not_valid, Standing::cancelled,
                                     Standing::inconclusive};
    if (standing == Standing::passed_beside_failures) standing = Standing::inconclusive;
    return static_cast<int>(std::ranges::find(k_undecided, standing) - k_undecided.begin());
  }

  std::vector<store::RunSummary> with_receipts(store::RunFilter filter) const {
    filter.limit = k_max_runs_for_standing;
    filter.repository_url = url_;
    filter.only_public = true;
    auto runs = service_.archive(Caller::local()).list(filter);
    std::erase_if(runs, [&](const store::RunSummary& run) {
      return !run.has_receipt() || run.borrows_tests || !run.subject.commit.starts_with(filter.commit.value_or("")) ||
             !evidence::is_same_repository(run.subject.repository_url, url_);
    });
    return runs;
  }

  // The newest of those that say the most.
  Standing best(const std::string& commit, Verdict verdict) const {
    const int highest_rank = verdict == Verdict::inconclusive ? rank_of(Standing::inconclusive) : k_decided;
    Standing found = Standing::unverified;
    for (const store::RunSummary& run : with_receipts({.commit = commit, .verdict = verdict})) {
      const RatedRun rated = rate_run(service_, run);
      if (rated.report && rated.report->verdict != verdict) continue;
      found = std::ranges::max(found, rated.standing, {}, rank_of);
      if (rank_of(found) == highest_rank) break;
    }
    return found;
  }

  Service& service_;
  const std::string& url_;
};

}  // namespace

CommitStanding commit_standing(Service& service, const std::string& repository_url, const std::string& revision) {
  static const RE2 first_digits("[0-9a-f]{7,}");
  const PublicRuns runs(service, repository_url);
  const std::string digits = base::ascii_lower(revision);
  if (evidence::is_commit(digits)) return {runs.standing_of_commit(digits)};
  if (const auto commit = RE2::FullMatch(digits, first_digits) ? runs.only_commit_starting_with(digits) : std::nullopt)
    return {runs.standing_of_commit(*commit)};
  const auto commit = runs.newest_commit_of(revision);
  return commit ? CommitStanding{runs.standing_of_commit(*commit), commit} : CommitStanding{};
}

}  // namespace proofgate::app
