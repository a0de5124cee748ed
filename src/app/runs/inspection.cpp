#include "app/runs/inspection.hpp"

#include "app/proofs/inputs.hpp"
#include "app/runs/links.hpp"
#include "base/text.hpp"
#include "evidence/redaction.hpp"
#include "source/refs.hpp"
#include "source/snapshots.hpp"

namespace proofgate::app {
namespace {

using evidence::Reason;

// Its skill is the usual one, until the commit was read.
Target resolve_in(const runner::Host& host, source::Repository& repository, const source::Location& given,
                  const std::optional<std::string>& ref, const base::Deadline& deadline) {
  const source::Location location = follow_link(given, repository, host.catalog, deadline);
  const source::Revision revision = repository.resolve(ref.value_or(location.ref.value_or("HEAD")), deadline);
  return {location,
          {repository.url(), revision.commit, revision.ref, host.catalog.all().front()->skill_file().skill},
          revision.ref.value != source::k_working_tree && repository.has_uncommitted_changes(deadline)};
}

// Clients accept a fixed list of reasons from an inspection, and fewer than from a run.
Reason reason_for_clients(Reason reason) {
  switch (reason) {
    case Reason::file_count_limit_exceeded:
      return Reason::repository_limit_exceeded;
    case Reason::damaged_lockfile:
      return Reason::lockfile_mismatch;
    case Reason::non_registry_dependency:
    case Reason::indeterminate_skill_result:
      return Reason::no_supported_skill;
    default:
      return reason;
  }
}

void add_inspections(const runner::Plan& plan, std::vector<ecosystems::Inspection>& inspections) {
  for (const auto& project : plan.open()) {
    inspections.push_back(project->inspection());
    if (!inspections.back().build && !inspections.back().test) runner::throw_no_scripts();
  }
}

Json project_inspection_json(const ecosystems::Inspection& found) {
  Json json = found.wire_members;
  json["scripts"] = {{"build", base::or_null(found.build)}, {"test", base::or_null(found.test)}};
  return json;
}

Json inspected_projects_json(const InspectionResult& result) {
  Json projects = evidence::projects_json(result.projects);
  for (std::size_t at = 0; at < std::min(projects.size(), result.inspections.size()); ++at)
    projects[at].update(project_inspection_json(result.inspections[at]));
  return projects;
}

Json refusal_json(const Refusal& refusal) {
  return {{"contractVersion", evidence::k_contract_version},
          {"supported", false},
          {"reason", base::name_of(reason_for_clients(refusal.reason))},
          {"message", refusal.message}};
}

Json supported_json(const InspectionResult& result, bool only_first_version) {
  const evidence::Subject& subject = result.target->subject;
  const bool has_first_skill = subject.skill.name == evidence::k_first_skill_name;
  const bool is_pull = subject.ref.type == evidence::RefType::pull;
  if (only_first_version && (!has_first_skill || is_pull)) {
    const std::string lack = is_pull ? "is a pull request's, a kind of ref" : "needs the skill " + subject.skill.text();
    Json json = refusal_json({result.inspections.front().first_contract_refusal,
                              fmt::format("The commit {}, which contract 1.0 lacks. Ask again with contractVersion {}.",
                                          lack, evidence::k_later_contract_version)});
    json["laterContractVersion"] = evidence::k_later_contract_version;
    return json;
  }
  Json found =
      has_first_skill || result.projects.empty() ? project_inspection_json(result.inspections.front()) : Json::object();
  found.update({{"repositoryUrl", subject.repository_url},
                {"requestedRef", evidence::ref_json(subject.ref)},
                {"resolvedCommitSha", subject.commit},
                {"selectedSkill", subject.skill.text()},
                {"selectedSkillHash", subject.skill.hash}});
  const char* version = subject.contract_version();
  if (const auto& commit = result.target->tests_from) {
    found["testsFrom"] = *commit;
    version = evidence::k_later_contract_version;
  }
  if (const auto& project = result.target->location.project; project && !has_first_skill)
    found["project"] = source::folder_text(*project);
  // Contract 1.0 has one name for each manager's lockfile.
  if (base::member(found, "lockfile") == "npm-shrinkwrap.json") {
    if (only_first_version) found["lockfile"] = "package-lock.json";
    if (!only_first_version) version = evidence::k_later_contract_version;
  }
  return {{"contractVersion", version}, {"supported", true}, {"inspection", std::move(found)}};
}

}  // namespace

store::RunRequest Target::run_request(std::chrono::seconds timeout) const {
  return {.subject = subject,
          .source = location.text(),
          .timeout = timeout,
          .tests_from = tests_from,
          .project = location.project,
          .inputs = inputs,
          .tests_ref = tests_ref,
          .may_log_in = location.may_log_in};
}

Target resolve_target(const Application& application, const source::Location& location,
                      const std::optional<std::string>& ref, const std::optional<std::string>& tests_from,
                      const base::Deadline& deadline) {
  const auto repository = application.host().open(location, deadline);
  Target target = resolve_in(application.host(), *repository, location, ref, deadline);
  const runner::Catalog& catalog = application.host().catalog;
  if (tests_from) {
    const source::Revision tests = repository->resolve(*tests_from, deadline);
    target.tests_from = tests.commit;
    if (tests.ref.type == evidence::RefType::pull) target.tests_ref = tests.ref;
    target.subject.skill = catalog.borrowing(target.subject.skill);
  }
  try {
    const source::Tree tree = repository->open({target.subject.commit, target.subject.ref}, deadline);
    target.inputs = Inputs().hash_in(tree);
    std::optional<source::Tree> other;
    if (tests_from)
      other.emplace(repository->open(source::commit_revision(*target.tests_from, target.tests_ref), deadline));
    target.subject.skill = runner::Plan(catalog, tree, target.location.project, other ? &*other : nullptr).skill();
  } catch (const runner::NoSuchProject& mistake) {
    throw base::UsageError(mistake.what());
  } catch (const evidence::Inconclusive&) {
    // The run meets the same refusal, and signs it.
    return target;
  }
  return target;
}

InspectionResult inspect(const Application& application, const source::Location& location,
                         const std::optional<std::string>& ref, const base::Deadline& deadline,
                         const std::optional<std::string>& tests_from) {
  InspectionResult result;
  try {
    const auto repository = application.host().open(location, deadline);
    result.target = resolve_in(application.host(), *repository, location, ref, deadline);
    const source::Tree tree = repository->open({result.target->subject.commit, result.target->subject.ref}, deadline);
    std::optional<source::Tree> other;
    if (tests_from)
      result.target->tests_from =
          other.emplace(repository->open(repository->resolve(*tests_from, deadline), deadline)).commit();
    const runner::Plan plan(application.host().catalog, tree, result.target->location.project,
                            other ? &*other : nullptr);
    result.target->subject.skill = plan.skill();
    if (!plan.is_lone_project()) result.projects = plan.projects();
    add_inspections(plan, result.inspections);
  } catch (const evidence::Inconclusive& refusal) {
    if (refusal.reason() == Reason::source_unavailable) throw;
    result.refusal = {refusal.reason(), evidence::redact(base::printable(refusal.what()))};
  }
  return result;
}

Json inspection_json(const InspectionResult& result, bool only_first_version) {
  Json json = result.refusal ? refusal_json(*result.refusal) : supported_json(result, only_first_version);
  // Contract 1.0 asks for a manager and a lockfile that it knows before it asks for scripts.
  if (only_first_version && result.refusal && !result.inspections.empty())
    json["reason"] = base::name_of(result.inspections.front().first_contract_refusal);
  if (!only_first_version && result.refusal && reason_for_clients(result.refusal->reason) != result.refusal->reason)
    json["reasonCode"] = base::name_of(result.refusal->reason);
  if (!result.projects.empty()) json["projects"] = inspected_projects_json(result);
  return json;
}

}  // namespace proofgate::app
