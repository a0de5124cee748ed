#include "app/proofs/proof_runs.hpp"

#include "app/access.hpp"
#include "app/keys/accepted_keys.hpp"
#include "app/work/run_execution.hpp"
#include "results/outcome_hash.hpp"
#include "signing/canonical_json.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

using proof::Side;

constexpr std::size_t k_max_candidates = 100;

proof::RunResults without_a_run(proof::Ending ending, std::string code = "", std::string summary = "") {
  proof::RunResults results{ending, std::move(code), std::move(summary)};
  results.complete();
  return results;
}

}  // namespace

std::string test_listing_of(store::RunStore& runs, const std::string& id) {
  std::string listing;
  for (std::int64_t page = 0; const auto lines = runs.read_test_results(id, page); ++page) listing += *lines;
  return listing;
}

proof::RunResults ProofRuns::get(const proof::RunWanted& wanted) {
  const bool runs_base = wanted.side == Side::base || wanted.side == Side::base_under_new_tests;
  const bool is_crossed = wanted.side != Side::base && wanted.side != Side::change;
  const source::Tree& code = runs_base ? work_.base : work_.change;
  // A run of some tests is signed as taking them from its own commit, so that it never stands for that commit.
  const source::Tree* tests = is_crossed             ? (runs_base ? &work_.change : &work_.base)
                              : wanted.files.empty() ? nullptr
                                                     : &code;
  if (project_ && code.paths_in(*project_).empty()) {
    return wanted.side == Side::base_under_new_tests
               ? without_a_run(proof::Ending::unbuilt, "", "The base has no such folder.")
               : without_a_run(proof::Ending::passed);
  }
  std::optional<runner::Plan> plan;
  try {
    plan.emplace(work_.application.host().catalog, code, project_, tests);
  } catch (const runner::NoSuchProject&) {
    return without_a_run(proof::Ending::passed);
  }
  if (plan->to_run().empty()) return without_a_run(proof::Ending::passed);

  const store::RunRequest request = request_for(wanted, *plan, code, tests);
  const std::string key = signing::canonical_hash({*request.inputs, tests != nullptr ? inputs_of(tests->commit()) : "",
                                                   request.subject.skill.hash, base::or_null(project_),
                                                   evidence::trial_json(*request.trial)});
  if (!wanted.is_rerun && first_results_.contains(key)) return first_results_.at(key);

  proof::RunUsed use{.side = wanted.side, .is_rerun = wanted.is_rerun};
  if (project_) use.project = source::folder_text(*project_);
  const std::string run_key = fmt::format("proof {} {} {}", work_.order.id, key, ++uses_[key]);
  auto found = find_reusable(request, *plan, code);
  if (!found && project_ && !wanted.is_rerun && tests == nullptr && request.inputs == inputs_of(work_.base.commit()))
    found = find_within_whole_base();
  use.is_reused = found && found->run.created_at < work_.order.created_at;
  if (!found) {
    store::Run run = work_.maker.make(request, use, run_key);
    if (const auto& error = run.system_error) return without_a_run(proof::Ending::stopped, error->code, error->message);
    found = checked(std::move(run));
    if (!found) throw base::Error("A run's receipt does not check out. See `proofgate doctor`.");
  }
  use.id = found->run.id;
  use.receipt_hash = found->receipt_hash;
  work_.maker.on_use(use);
  work_.used.push_back(use);

  const evidence::Report& report = *found->run.report;
  if (tests == nullptr) tests_to_pass_.emplace(*request.inputs, evidence::tests_to_pass(report).value_or(0));
  has_met_tests_ =
      has_met_tests_ || report.find_check("test")->exit_code || found->results.ending != proof::Ending::passed;
  first_results_.emplace(key, found->results);
  return std::move(found->results);
}

store::RunRequest ProofRuns::request_for(const proof::RunWanted& wanted, const runner::Plan& plan,
                                         const source::Tree& code, const source::Tree* tests) {
  const store::ProofRequest& order = work_.order.request;
  store::RunRequest request{.subject = {order.repository_url, code.commit(),
                                        &code == &work_.base ? order.base_ref : order.change_ref, plan.skill()},
                            .source = order.source,
                            .timeout = order.timeout,
                            .audience = order.audience,
                            .project = project_,
                            .inputs = inputs_of(code.commit()),
                            .trial = evidence::Trial{wanted.files, wanted.takes_build},
                            .may_log_in = order.may_log_in};
  if (tests != nullptr) {
    request.tests_from = tests->commit();
    if (const auto& ref = tests == &work_.base ? order.base_ref : order.change_ref; ref.type == evidence::RefType::pull)
      request.tests_ref = ref;
    request.tests_to_pass = tests_to_pass_[inputs_of(tests->commit())];
  }
  return request;
}

std::vector<store::RunSummary> ProofRuns::candidates_for(const store::RunRequest& request,
                                                         const source::Tree& code) const {
  std::vector<store::RunFilter> filters{{.commit = code.commit()}, {.inputs = request.inputs}};
  if (project_) filters.push_back({.inputs = Inputs().hash_in(code)});
  std::vector<store::RunSummary> candidates;
  for (store::RunFilter& filter : filters) {
    filter.limit = k_max_candidates;
    // A caller's proof names only runs that the caller may read.
    if (!request.audience.caller.empty()) filter.caller = request.audience.caller;
    filter.only_public = request.audience.caller == k_guest_id;
    for (store::RunSummary& run : work_.application.store().runs().summarize(filter)) {
      // One run of all projects may serve each of them.
      const auto is_it = [&](const proof::RunUsed& use) {
        return use.id == run.id && use.project.has_value() == project_.has_value();
      };
      const bool is_new = std::ranges::count(candidates, run.id, &store::RunSummary::id) == 0 &&
                          std::ranges::none_of(work_.used, is_it);
      if (is_new && run.has_receipt() && run.subject.skill == request.subject.skill)
        candidates.push_back(std::move(run));
    }
  }
  // The newest of those before the proof, then its own in their order: a proof that is taken up again finds the same.
  std::ranges::sort(candidates, {}, [start = work_.order.created_at](const store::RunSummary& run) {
    return std::pair(run.created_at >= start, std::chrono::abs(run.created_at - start));
  });
  return candidates;
}

std::optional<ProofRuns::Checked> ProofRuns::find_reusable(const store::RunRequest& request, const runner::Plan& plan,
                                                           const source::Tree& code) {
  std::optional<std::string> runtime;
  for (const store::RunSummary& candidate : candidates_for(request, code)) {
    store::Run run = work_.application.store().runs().find(candidate.id).value();
    const evidence::Report& report = run.report.value();
    const auto tests_from = evidence::tests_from(report);
    if (!evidence::is_result_of(report, *request.trial) || report.subject.skill != request.subject.skill ||
        inputs_of(report.subject.commit) != request.inputs ||
        (tests_from && inputs_of(*tests_from) != inputs_of(request.tests_from.value())))
      continue;
    // What killed it, as a shutdown does, was not the commit's doing.
    if (report.verdict == evidence::Verdict::fail &&
        runner::is_killed_exit(report.deciding_check()->exit_code.value_or(0)))
      continue;
    auto found = checked(std::move(run));
    if (!found || found->results.ending == proof::Ending::stopped || !found->run.observations.test_suite) continue;
    try {
      if (!runtime) runtime = runner::runtime_for(plan, work_.application.host(), work_.deadline).digest;
    } catch (const evidence::Inconclusive&) {
      // A run meets the same refusal, and signs it.
      return std::nullopt;
    }
    if (found->run.report->runtime_digest == *runtime) return found;
  }
  return std::nullopt;
}

std::optional<ProofRuns::Checked> ProofRuns::find_within_whole_base() const try {
  const runner::Plan plan(work_.application.host().catalog, work_.base, std::nullopt);
  std::vector<runner::KnownProject> own = plan.to_run();
  std::erase_if(own, [&](const runner::KnownProject& project) { return project.folder != *project_; });
  ProofRuns whole(work_, std::nullopt, Inputs());
  auto found = whole.find_reusable(whole.request_for({Side::base}, plan, work_.base, nullptr), plan, work_.base);
  if (own.empty() || !found || found->run.report->verdict != evidence::Verdict::pass) return std::nullopt;
  proof::RunResults& results = found->results;
  for (const std::string& file : results.files()) {
    const auto holds_it = [&](const runner::KnownProject& project) { return source::is_within(file, project.folder); };
    if (file.empty() || std::ranges::count_if(plan.to_run(), holds_it) != 1) return std::nullopt;
  }
  std::erase_if(results.tests, [&](const auto& test) { return !source::is_within(test.first.file, *project_); });
  results.observations.tests = results.counts();
  results.observations.test_suite = runner::find_test_suite(work_.base, plan.recipe(), own);
  return results.tests.empty() ? std::nullopt : std::move(found);
} catch (const evidence::Inconclusive&) {
  return std::nullopt;
}

std::optional<ProofRuns::Checked> ProofRuns::checked(store::Run run) const {
  store::RunStore& runs = work_.application.store().runs();
  const evidence::Receipt receipt = runs.find_receipt(run.id).value();
  const auto report = evidence::check_receipt(receipt.text, accepted_keys(work_.application)).report;
  const std::string listing = test_listing_of(runs, run.id);
  const auto artifact = results::outcome_artifact(listing);
  if (!report || results::signed_outcome_hash(*report) != (artifact ? std::optional(artifact->sha256) : std::nullopt))
    return std::nullopt;
  proof::RunResults results = proof::results_of(*report, run.observations, listing);
  return Checked{std::move(run), receipt.payload_hash, std::move(results)};
}

const std::string& ProofRuns::inputs_of(const std::string& commit) {
  const auto [known, is_new] = inputs_by_commit_.try_emplace(commit);
  if (!is_new) return known->second;
  for (const source::Tree* tree : {&work_.base, &work_.change}) {
    if (tree->commit() == commit) return known->second = inputs_.hash_in(*tree);
  }
  try {
    return known->second = inputs_.hash_in(work_.repository.open(source::commit_revision(commit), work_.deadline));
  } catch (const base::Error&) {
    work_.deadline.check();
    return known->second;
  }
}

}  // namespace proofgate::app
