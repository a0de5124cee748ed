#include "app/service/service_requests.hpp"

#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "source/paths.hpp"

namespace proofgate::app {
namespace {

std::string read_github_url(const base::JsonReader& json) {
  std::string url = json.text(0, 256);
  if (!evidence::is_github_url(url))
    json.fail("must be https://github.com/OWNER/NAME, with no .git and nothing after it");
  return url;
}

std::optional<std::string> read_project(const base::JsonReader& json) {
  const auto given = json.find("project");
  if (!given || names_first_version(json)) return std::nullopt;
  auto folder = source::read_folder(given->text(1, 1000));
  if (!folder) given->fail("must be a folder from the repository's top, such as backend");
  return folder;
}

std::optional<base::JsonReader> find_tests_from(const base::JsonReader& json) {
  return names_first_version(json) ? std::nullopt : json.find("testsFrom");
}

evidence::Ref read_ref_in(const base::JsonReader& request, const char* name) {
  evidence::Ref ref = evidence::read_ref(request[name]);
  if (ref.type == evidence::RefType::pull && names_first_version(request))
    request[name]["type"].fail("must be branch, tag or commit; a pull request needs contractVersion 1.1");
  return ref;
}

}  // namespace

bool names_first_version(const base::JsonReader& json) {
  return json["contractVersion"].text() == evidence::k_contract_version;
}

InspectRequest read_inspect_request(const base::JsonReader& json) {
  return {read_github_url(json["repositoryUrl"]), read_ref_in(json, "ref"), read_project(json),
          find_tests_from(json).transform([](const auto& ref) { return ref.text(1, 255); })};
}

VerifyRequest read_verify_request(const base::JsonReader& json) {
  read_github_url(json["repositoryUrl"]);
  VerifyRequest request{.subject = evidence::read_subject(json),
                        .project = read_project(json),
                        .tests_from = find_tests_from(json).transform(evidence::read_commit)};
  if (names_first_version(json)) json["skill"]["name"].expect(evidence::k_first_skill_name);
  const evidence::Subject& subject = request.subject;
  if (read_ref_in(json, "resolvedRef").type == evidence::RefType::commit && subject.ref.value != subject.commit) {
    json["resolvedRef"].fail("names another commit than resolvedCommitSha");
  }
  if (const auto is_public = json.find("public")) request.is_public = is_public->boolean();
  if (const auto contract = json.find("verificationContract")) {
    request.contract = evidence::read_contract(*contract);
    if (!request.contract->is_about(subject))
      contract->fail("must have the request's repository, commit and skill hash");
  }
  return request;
}

source::Location read_pasted_location(const base::JsonReader& json) {
  const base::JsonReader pasted = json["source"];
  auto location = source::parse_github(base::trim(pasted.text(1, 2000)));
  if (!location)
    throw base::UsageError(
        "The source must be a GitHub repository, such as https://github.com/OWNER/NAME or OWNER/NAME.");
  if (const auto ref = json.find("ref")) location->ref = ref->text(1, 255);
  location->project = read_project(json);
  return std::move(*location);
}

ProveRequest read_prove_request(const base::JsonReader& json) {
  json["contractVersion"].expect(evidence::k_later_contract_version);
  const auto is_public = json.find("public");
  return {read_pasted_location(json), json.find("base").transform([](const auto& ref) { return ref.text(1, 255); }),
          is_public && is_public->boolean()};
}

Json inspect_request_json(const InspectRequest& request, const char* version) {
  Json json{{"contractVersion", version},
            {"repositoryUrl", request.repository_url},
            {"ref", evidence::ref_json(request.ref)}};
  if (request.project) json["project"] = source::folder_text(*request.project);
  if (request.tests_from) json["testsFrom"] = *request.tests_from;
  return json;
}

Json verify_request_json(const VerifyRequest& request) {
  Json json = evidence::subject_json(request.subject);
  json["contractVersion"] =
      request.project || request.tests_from ? evidence::k_later_contract_version : request.subject.contract_version();
  if (request.project) json["project"] = source::folder_text(*request.project);
  if (request.tests_from) json["testsFrom"] = *request.tests_from;
  json["public"] = request.is_public;
  if (request.contract) json["verificationContract"] = evidence::contract_json(*request.contract);
  return json;
}

}  // namespace proofgate::app
