#include "app/proofs/proof_work.hpp"

#include "app/proofs/test_diffs.hpp"
#include "app/runs/links.hpp"
#include "app/work/run_execution.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "proof/differences.hpp"

namespace proofgate::app {
namespace {

proof::Proof signed_as(proof::Judgement judgement, const store::StoredProof& order) {
  const store::ProofRequest& request = order.request;
  proof::Proof proof{std::move(judgement),
                     order.id,
                     request.repository_url,
                     {request.base, request.base_ref},
                     {request.change, request.change_ref}};
  if (request.project) proof.project = source::folder_text(*request.project);
  proof.completed_at = base::format_time(base::now());
  return proof;
}

struct ProjectsToProve {
  // Of either commit, since dropping a project would otherwise drop its tests.
  std::set<std::string> folders;
  std::vector<std::string> not_run;
};

ProjectsToProve find_projects_to_prove(const ProofWork& work) {
  const runner::Catalog& catalog = work.application.host().catalog;
  const auto& picked = work.order.request.project;
  ProjectsToProve found;
  for (const source::Tree* tree : {&work.base, &work.change}) {
    try {
      const runner::Plan plan(catalog, *tree, picked);
      for (const runner::KnownProject& project : plan.to_run()) found.folders.insert(project.folder);
      if (tree != &work.change) continue;
      for (const evidence::SignedProject& project : plan.projects()) {
        const bool is_run =
            project.was_run() || found.folders.contains(source::read_folder(project.folder).value_or(""));
        if (!is_run) found.not_run.push_back(project.text());
      }
      // It says why there is nothing to run.
      if (found.folders.empty()) plan.open();
    } catch (const runner::NoSuchProject&) {
      if (tree == &work.change && found.folders.empty()) throw;
    }
  }
  return found;
}

// The files of the disputed tests where the change touched them all, and else all that it changed of the testing.
proof::Files files_to_show(const proof::Tests& disputed, const proof::Files& changed, ProofRuns& runs) {
  proof::Files own;
  for (const evidence::TestFailure& test : disputed) own.insert(test.file);
  if (std::ranges::includes(changed, own)) return own;
  proof::Files testing = proof::changed_test_files(runs.get({proof::Side::base}), runs.get({proof::Side::change}));
  std::erase_if(testing, [&](const std::string& path) { return !changed.contains(path); });
  return testing.empty() ? changed : testing;
}

proof::Proof judge_projects(const ProofWork& work) {
  const auto [folders, not_run] = find_projects_to_prove(work);
  const bool is_alone = folders.size() == 1;
  const auto inputs = is_alone ? std::map<std::string, Inputs>{{*folders.begin(), Inputs()}}
                               : inputs_of_projects(folders, work.base, work.change);
  std::vector<proof::ProjectJudgement> parts;
  proof::Files shown;
  for (const auto& [folder, own_inputs] : inputs) {
    ProofRuns runs(work, is_alone ? work.order.request.project : folder, own_inputs);
    const proof::Changes changes = own_inputs.changes_between(work.base, work.change);
    proof::Judgement judgement =
        proof::judge([&](const proof::RunWanted& wanted) { return runs.get(wanted); }, changes);
    if (!judgement.disputed.empty()) shown.merge(files_to_show(judgement.disputed, changes.paths, runs));
    parts.push_back({source::folder_text(folder), !changes.paths.empty(), !runs.has_met_tests(), std::move(judgement)});
  }
  proof::Proof proof = signed_as(proof::combine(parts), work.order);
  if (!not_run.empty())
    proof.notes.push_back(fmt::format("It says nothing of {}.", base::printable(runner::list_of(not_run))));
  proof.diffs = diffs_of(shown, work.base, work.change, work.application.host().cache, work.deadline);
  return proof;
}

}  // namespace

store::ProofRequest resolve_proof(const Application& application, const ProofOrder& order,
                                  const base::Deadline& deadline) {
  const auto repository = application.host().open(order.location, deadline);
  const source::Location location = follow_link(order.location, *repository, application.host().catalog, deadline);
  const source::Revision change = repository->resolve(order.change.value_or(location.ref.value_or("HEAD")), deadline);
  const source::Revision base =
      order.base ? repository->resolve(*order.base, deadline) : repository->merge_base(change, deadline);
  if (const auto& folder = location.project; folder && repository->open(base, deadline).paths_in(*folder).empty() &&
                                             repository->open(change, deadline).paths_in(*folder).empty())
    throw base::UsageError(
        fmt::format("Neither commit has a folder {}. Give a project's folder, or the repository's top.", *folder));
  return {location.text(),
          repository->url(),
          base.commit,
          base.ref,
          change.commit,
          change.ref,
          location.project,
          order.timeout.value_or(application.configuration().timeout),
          {},
          location.may_log_in};
}

proof::Proof work_out(Application& application, const store::StoredProof& order, RunMaker& maker,
                      const base::Cancellation& cancellation) {
  const store::ProofRequest& request = order.request;
  // Each run has its own limit, and the trees are read between them.
  const base::Deadline deadline(std::chrono::days(1), cancellation);
  std::vector<proof::RunUsed> used;
  proof::Proof proof;
  try {
    const auto repository =
        application.host().open(stored_location(request.source, request.project, request.may_log_in), deadline);
    const source::Tree base = repository->open({request.base, request.base_ref}, deadline);
    const source::Tree change = repository->open({request.change, request.change_ref}, deadline);
    proof = judge_projects({application, order, *repository, base, change, maker, deadline, used});
  } catch (const evidence::Inconclusive& refusal) {
    proof = inconclusive_proof(order, refusal.reason(), refusal.what());
  }
  deadline.check();
  proof.runs = std::move(used);
  return proof;
}

proof::Proof inconclusive_proof(const store::StoredProof& order, evidence::Reason reason, std::string_view why) {
  return signed_as(
      {.reason_code = std::string(base::name_of(reason)), .reason = evidence::redact(base::printable(why))}, order);
}

}  // namespace proofgate::app
