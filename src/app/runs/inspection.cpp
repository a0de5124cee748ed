#include "app/runs/inspection.hpp"

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::app {
namespace {

using evidence::Reason;

Target resolve_in(source::Repository& repository, const source::Location& location,
                  const std::optional<std::string>& ref, const base::Deadline& deadline) {
  const source::Revision revision = repository.resolve(ref.value_or(location.ref.value_or("HEAD")), deadline);
  return {location,
          {repository.url(), revision.commit, revision.ref, runner::skill_hash()},
          repository.has_uncommitted_changes(deadline)};
}

// Clients accept a fixed list of reasons from an inspection, and fewer than from a run.
Reason reason_for_clients(Reason reason) {
  switch (reason) {
    case Reason::file_count_limit_exceeded:
      return Reason::repository_limit_exceeded;
    case Reason::damaged_lockfile:
      return Reason::lockfile_mismatch;
    case Reason::non_registry_dependency:
      return Reason::no_supported_skill;
    default:
      return reason;
  }
}

}  // namespace

store::RunRequest Target::run_request(std::chrono::seconds timeout) const {
  return {.subject = subject, .source = location.text(), .timeout = timeout, .tests_from = tests_from};
}

Target resolve_target(const Application& application, const source::Location& location,
                      const std::optional<std::string>& ref, const std::optional<std::string>& tests_from,
                      const base::Deadline& deadline) {
  const auto repository = application.host().open(location, deadline);
  Target target = resolve_in(*repository, location, ref, deadline);
  if (tests_from) {
    target.tests_from = repository->resolve(*tests_from, deadline).commit;
    target.subject.skill_hash = runner::tests_from_skill_hash();
  }
  return target;
}

InspectionResult inspect(const Application& application, const source::Location& location,
                         const std::optional<std::string>& ref, const base::Deadline& deadline) {
  InspectionResult result;
  try {
    const auto repository = application.host().open(location, deadline);
    result.target = resolve_in(*repository, location, ref, deadline);
    const source::Tree tree = repository->open({result.target->subject.commit, result.target->subject.ref}, deadline);
    result.inspection = runner::detect_project(tree)->inspection();
  } catch (const evidence::Inconclusive& refusal) {
    if (refusal.reason() == Reason::source_unavailable) throw;
    result.refusal = {refusal.reason(), evidence::redact(base::printable(refusal.what()))};
  }
  return result;
}

Json inspection_json(const InspectionResult& result) {
  Json json{{"contractVersion", evidence::k_contract_version}, {"supported", !result.refusal}};
  if (result.refusal) {
    json["reason"] = base::name_of(reason_for_clients(result.refusal->reason));
    json["message"] = result.refusal->message;
    return json;
  }
  const evidence::Subject& subject = result.target->subject;
  const ecosystems::Inspection& found = *result.inspection;
  json["inspection"] = {
      {"repositoryUrl", subject.repository_url},
      {"requestedRef", evidence::ref_json(subject.ref)},
      {"resolvedCommitSha", subject.commit},
      {"packageManager", found.package_manager},
      {"lockfile", found.lockfile},
      {"nodeVersion", base::or_null(found.node_version)},
      {"hasTypeScript", found.has_typescript},
      {"scripts", {{"build", base::or_null(found.build_script)}, {"test", base::or_null(found.test_script)}}},
      {"selectedSkill", runner::k_skill_name},
      {"selectedSkillHash", subject.skill_hash}};
  return json;
}

}  // namespace proofgate::app
