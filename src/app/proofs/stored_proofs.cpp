#include "app/proofs/stored_proofs.hpp"

#include "app/id_prefix.hpp"
#include "proof/attestation.hpp"

namespace proofgate::app {
namespace {

Json with_status(Json json, const store::StoredProof& stored) {
  json["status"] = base::name_of(stored.attestation ? store::RunStatus::completed : store::RunStatus::running);
  json["createdAt"] = base::format_time(stored.created_at);
  return json;
}

Json order_json(const store::StoredProof& stored) {
  const store::ProofRequest& request = stored.request;
  return with_status({{"id", stored.id},
                      {"verdict", nullptr},
                      {"notes", Json::array()},
                      {"repositoryUrl", request.repository_url},
                      {"base", proof::commit_json({request.base, request.base_ref})},
                      {"change", proof::commit_json({request.change, request.change_ref})}},
                     stored);
}

}  // namespace

std::optional<store::StoredProof> find_stored_proof(Application& application, std::string_view id) {
  store::ProofStore& proofs = application.store().proofs();
  const std::string prefix = id_prefix(id);
  const auto match = only_match(proofs.ids_starting_with(prefix), prefix);
  return match ? proofs.find(*match) : std::nullopt;
}

std::optional<proof::Proof> genuine_proof(const store::StoredProof& stored, const signing::KeyLookup& find_key) {
  auto proof = proof::check_proof(base::json_or_null(stored.attestation.value_or("")), find_key).proof;
  return proof && proof->id == stored.id ? std::move(proof) : std::nullopt;
}

Json stored_proof_json(const store::StoredProof& stored, const signing::KeyLookup& find_key) {
  const auto proof = genuine_proof(stored, find_key);
  Json json = proof ? with_status(proof::proof_json(*proof), stored) : order_json(stored);
  json["standing"] = standing_json(standing_of(stored, proof));
  if (stored.attestation) {
    json["genuine"] = proof.has_value();
  } else {
    json["waitingFor"] = base::or_null(stored.waiting_for);
    json["runsSoFar"] = base::parse_json(stored.progress.value_or("[]"));
  }
  return json;
}

Json stored_proof_json(const store::StoredProof& stored, const signing::KeyLookup& find_key, const Caller& caller) {
  Json json = stored_proof_json(stored, find_key);
  json["public"] = stored.request.audience.is_public;
  json["mayCancel"] = !stored.attestation && caller.may_cancel(stored.request.audience);
  return json;
}

Standing standing_of(const store::StoredProof& stored, const std::optional<proof::Proof>& genuine) {
  if (genuine) return standing_of(*genuine);
  return stored.attestation ? Standing::not_valid : Standing::running;
}

const std::string& attestation_of(const store::StoredProof& stored) {
  if (!stored.attestation)
    throw base::Error(fmt::format("Proof {} has no verdict yet, and so no attestation.", stored.id));
  return *stored.attestation;
}

}  // namespace proofgate::app
