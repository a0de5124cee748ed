#include "app/service/remote_answers.hpp"
#include "app/service/remote_call.hpp"
#include "app/service/remote_server.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_types.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

using base::JsonReader;
using evidence::RefType;

std::vector<evidence::Ref> readings_of(const std::string& name) {
  if (evidence::is_commit(base::ascii_lower(name))) return {{RefType::commit, base::ascii_lower(name)}};
  if (const auto pull = source::pull_request_named(name)) return {*pull};
  if (name.starts_with("refs/heads/")) return {{RefType::branch, name.substr(11)}};
  if (name.starts_with("refs/tags/")) return {{RefType::tag, name.substr(10)}};
  return {{RefType::branch, name}, {RefType::tag, name}};
}

}  // namespace

Json RemoteServer::inspect_under(const char* version, const InspectRequest& request,
                                 const base::Deadline& deadline) const {
  const auto answer = call_server({url_ + "/api/inspect", inspect_request_json(request, version)}, deadline);
  return read_answer(url_, answer, [&](const JsonReader& json) {
    if (!json["supported"].boolean()) return json.json();
    json["inspection"]["repositoryUrl"].expect(request.repository_url);
    if (request.ref.type == RefType::commit) json["inspection"]["resolvedCommitSha"].expect(request.ref.value);
    if (request.ref.value != "HEAD") json["inspection"]["requestedRef"]["value"].expect(request.ref.value);
    return json.json();
  });
}

Json RemoteServer::inspect_link(const source::Location& location, const base::Deadline& deadline) const {
  Json request{{"contractVersion", evidence::k_later_contract_version},
               {"source", location.github_url + "/tree/" + base::percent_escaped(location.link, "%?#")}};
  if (location.project) request["project"] = source::folder_text(*location.project);
  return read_answer(url_, call_server({url_ + "/api/inspect/pasted", request}, deadline), [](const JsonReader& json) {
    if (json["supported"].boolean()) evidence::read_ref(json["inspection"]["requestedRef"]);
    return json.json();
  });
}

Json RemoteServer::inspect(const source::Location& location, const std::optional<std::string>& ref,
                           const base::Deadline& deadline, const std::optional<std::string>& tests_from) const {
  if (location.is_local()) {
    throw base::UsageError("A server cannot read a folder of this machine. Push the commit, and give its GitHub URL.");
  }
  if (!location.link.empty()) {
    Json linked = inspect_link(location, deadline);
    if (linked["supported"] == false || (!ref && !tests_from)) return linked;
    const JsonReader found(linked.at("inspection"));
    return inspect({.github_url = location.github_url,
                    .ref = source::full_name_of(evidence::read_ref(found["requestedRef"])),
                    .project = base::string_member(found.json(), "project")},
                   ref, deadline, tests_from);
  }
  Json result;
  for (const evidence::Ref& reading : readings_of(ref.value_or(location.ref.value_or("HEAD")))) {
    const InspectRequest request{location.github_url, reading, location.project, tests_from};
    const bool needs_later = location.project || tests_from || reading.type == RefType::pull;
    // Every server knows the first version, and one that has more to offer says so.
    if (!needs_later) result = inspect_under(evidence::k_contract_version, request, deadline);
    if (needs_later || result.contains("laterContractVersion"))
      result = inspect_under(evidence::k_later_contract_version, request, deadline);
    if (base::string_member(result, "reason") != base::name_of(evidence::Reason::ref_not_found)) break;
  }
  return result;
}

VerifyRequest RemoteServer::resolve(const source::Location& location, const std::optional<std::string>& ref,
                                    const std::optional<std::string>& tests_from,
                                    const base::Deadline& deadline) const {
  return read_answer(url_, base::dump_json(inspect(location, ref, deadline, tests_from)), [&](const JsonReader& json) {
    if (!json["supported"].boolean()) {
      const auto reason = base::enum_named<evidence::Reason>(json["reason"].text());
      throw evidence::Inconclusive(reason.value_or(evidence::Reason::no_supported_skill), "{}",
                                   base::printable(json["message"].text()));
    }
    const JsonReader found = json["inspection"];
    const evidence::Subject subject{location.github_url,
                                    evidence::read_commit(found["resolvedCommitSha"]),
                                    evidence::read_ref(found["requestedRef"]),
                                    {evidence::read_sha256(found["selectedSkillHash"]),
                                     std::string(base::cut(found["selectedSkill"].text(), "@").first)}};
    VerifyRequest request{.subject = subject, .project = location.project};
    if (!location.link.empty()) request.project = base::string_member(found.json(), "project");
    if (!tests_from) return request;
    if (!found.find("testsFrom"))
      throw base::UsageError(fmt::format("{} runs only a commit's own tests; upgrade it, or run them here.", url_));
    if (evidence::is_commit(*tests_from)) found["testsFrom"].expect(*tests_from);
    request.tests_from = evidence::read_commit(found["testsFrom"]);
    return request;
  });
}

}  // namespace proofgate::app
