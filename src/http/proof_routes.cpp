#include "app/proofs/stored_proofs.hpp"
#include "app/service/search_text.hpp"
#include "base/text.hpp"
#include "http/route.hpp"

namespace proofgate::http {
namespace {

Response proof_response(Json members, int status = 200) {
  members["contractVersion"] = evidence::k_later_contract_version;
  return json_response(std::move(members), status);
}

Json proof_for_caller(const Call& call, const store::StoredProof& stored) {
  return app::stored_proof_json(stored, call.service.keys().lookup(), call.caller);
}

Response post_proof(const Call& call) {
  const Json body = call.versioned_body();
  const auto [id, replayed] = call.service.submit_proof(call.caller, app::read_prove_request(base::JsonReader(body)),
                                                        std::string(call.request.header("idempotency-key").value()));
  return proof_response(
      {{"proof", proof_for_caller(call, call.service.proof(call.caller, id))}, {"replayed", replayed}},
      replayed ? 200 : 202);
}

Response get_proof(const Call& call) {
  return proof_response(proof_for_caller(call, call.service.proof(call.caller, call.id())));
}

Response post_proof_cancel(const Call& call) {
  return proof_response(proof_for_caller(call, call.service.cancel_proof(call.caller, call.id())));
}

Response get_proof_attestation(const Call& call) {
  const store::StoredProof stored = call.service.proof(call.caller, call.id());
  if (!stored.attestation) throw app::NotFound(app::Missing::receipt, "the proof has no verdict yet");
  return {.body = *stored.attestation};
}

Response get_proof_tests(const Call& call) {
  const auto offset = base::parse_number<std::size_t>(call.request.parameter("offset").value_or("0"));
  if (!offset) throw base::UsageError("offset must be a whole number from 0");
  return proof_response(call.service.proof_tests(
      call.caller, call.id(), {call.request.parameter("search").value_or(""), *offset, call.page_size()}));
}

Response get_proofs(const Call& call) {
  Json proofs = Json::array();
  for (const auto& stored :
       call.service.proofs(call.caller, {.change = call.request.parameter("commit"),
                                         .after = call.cursor(),
                                         .limit = call.page_size() + 1,
                                         .search = app::search_text(call.request.parameter("search").value_or(""))})) {
    proofs.push_back(proof_for_caller(call, stored));
  }
  return page_response("proofs", std::move(proofs), call.page_size());
}

}  // namespace

std::vector<Route> proof_routes() {
  return {
      {"POST /api/proofs", post_proof, Lane::source, app::Role::guest, require_idempotency_key},
      {"GET /api/proofs", get_proofs, Lane::storage, app::Role::member},
      {"GET /api/proofs/{id}", get_proof, Lane::storage},
      {"POST /api/proofs/{id}/cancel", post_proof_cancel, Lane::storage, app::Role::member},
      {"GET /api/proofs/{id}/tests", get_proof_tests, Lane::storage},
      {"GET /api/proofs/{id}/attestation", get_proof_attestation, Lane::storage},
  };
}

}  // namespace proofgate::http
