#include "app/evidence_check.hpp"
#include "app/runs/run_attestation.hpp"
#include "app/runs/run_changes.hpp"
#include "evidence/bundle.hpp"
#include "http/badge.hpp"
#include "http/download.hpp"
#include "http/route.hpp"
#include "source/location.hpp"

namespace proofgate::http {
namespace {

template <base::NamedEnum Fault>
Json validity_json(std::optional<Fault> fault) {
  return {{"valid", !fault}, {"reason", fault ? Json(base::name_of(*fault)) : Json()}};
}

Response get_receipt(const Call& call) { return {.body = call.archive().receipt(call.id()).text}; }

Response get_bundle(const Call& call) {
  Response response = download_of("application/zip", call.service.bundle(call.caller, call.id()));
  // The id was found, so it is one of our UUIDs.
  response.headers = {
      {"Content-Disposition", fmt::format("attachment; filename=\"proofrunner-evidence-{}.zip\"", call.id())}};
  return response;
}

Response get_attestation(const Call& call) {
  const evidence::Receipt receipt = call.archive().receipt(call.id());
  return {.body = app::attestation_of(call.archive().run(call.id()), receipt, call.service.keys())};
}

Response get_key(const Call& call) {
  const auto key = call.service.keys().find(call.id());
  if (!key) throw Problem{404, ErrorCode::receipt_not_found, "This server has no key with this id."};
  return json_response(evidence::public_key_json(call.id(), *key));
}

Response post_receipt_check(const Call& call) {
  const std::string& body = call.request.body;
  const auto fault = evidence::check_receipt(body, call.service.keys().lookup()).fault;
  // What is no JSON at all is a bad request, and not a bad receipt. A byte order mark counts as that.
  if (fault == evidence::ReceiptFault::invalid_receipt || !body.starts_with('{')) {
    parse_body(body, base::RepeatedNames::last_wins);
  }
  return json_response(validity_json(fault));
}

Response post_bundle_check(const Call& call) {
  const auto check = evidence::check_bundle(call.request.body, call.service.keys().lookup());
  Json json = validity_json(check.fault);
  json["bundleId"] = base::or_null(check.bundle_id);
  return json_response(std::move(json));
}

Response post_evidence_check(const Call& call) {
  const app::EvidenceCheck check = app::check_evidence({call.request.body}, call.service.keys().lookup());
  return json_response(app::explained_check_json(check));
}

Response get_badge(const Call& call) {
  const auto repository = source::parse_github(fmt::format("{}/{}", call.id(), call.path_values.at(1)));
  if (!repository)
    throw base::UsageError("a badge's path ends in OWNER/NAME/REF, where REF is a commit, a branch or a tag");
  return {200, "image/svg+xml",
          badge_svg(app::commit_standing(call.service, repository->github_url, call.path_values.at(2)))};
}

Response post_comparison(const Call& call) {
  const Json body = call.versioned_body();
  const base::JsonReader reader(body);
  reader.closed({"contractVersion", "baseline", "candidate"});
  const auto comparison =
      call.archive().compare(evidence::read_selector(reader["baseline"]), evidence::read_selector(reader["candidate"]));
  if (app::names_first_version(reader) && comparison.baseline.skill().name != evidence::k_first_skill_name)
    reader["contractVersion"].fail(
        fmt::format("must be {} for receipts of this skill", evidence::k_later_contract_version));
  return json_response(evidence::comparison_json(comparison));
}

Response get_comparison(const Call& call) {
  return json_response(evidence::comparison_json(call.archive().compare(
      evidence::selector_for(call.path_values.at(0)), evidence::selector_for(call.path_values.at(1)))));
}

Response get_comparison_findings(const Call& call) {
  const store::Run baseline = call.archive().run_with_receipt(evidence::selector_for(call.path_values.at(0)));
  const store::Run candidate = call.archive().run_with_receipt(evidence::selector_for(call.path_values.at(1)));
  Json json = app::changes_json(call.archive(), baseline, candidate);
  json["baselineRunId"] = baseline.id;
  json["candidateRunId"] = candidate.id;
  return json_response(std::move(json));
}

}  // namespace

std::vector<Route> evidence_routes() {
  return {
      {"GET /api/receipts/{id}", get_receipt},
      {"GET /api/receipts/{id}/bundle", get_bundle, Lane::storage},
      {"GET /api/receipts/{id}/attestation", get_attestation, Lane::storage},
      {"GET /api/receipt-keys/{keyId}", get_key},
      {"POST /api/receipts/verify", post_receipt_check},
      {.pattern = "POST /api/evidence-bundles/verify",
       .handle = post_bundle_check,
       .lane = Lane::storage,
       .max_body_bytes = evidence::k_max_archive_bytes},
      {.pattern = "POST /api/evidence/check",
       .handle = post_evidence_check,
       .lane = Lane::storage,
       .max_body_bytes = app::k_max_evidence_bytes},
      {"GET /api/badges/{owner}/{name}/{ref...}", get_badge, Lane::storage},
      {"POST /api/comparisons", post_comparison},
      {"GET /api/comparisons/{baseline}/{candidate}", get_comparison},
      {"GET /api/comparisons/{baseline}/{candidate}/findings", get_comparison_findings, Lane::storage},
  };
}

}  // namespace proofgate::http
