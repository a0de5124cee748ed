#include "app/proofs/stored_proofs.hpp"

#include "app/id_prefix.hpp"
#include "proof/attestation.hpp"

namespace proofgate::app {

std::optional<store::StoredProof> find_stored_proof(Application& application, std::string_view id) {
  store::ProofStore& proofs = application.store().proofs();
  const std::string prefix = id_prefix(id);
  const auto match = only_match(proofs.ids_starting_with(prefix), prefix);
  return match ? proofs.find(*match) : std::nullopt;
}

Json stored_proof_json(const store::StoredProof& stored) {
  const store::ProofRequest& request = stored.request;
  Json json = stored.attestation ? proof::proof_json(proof::unchecked_proof(*stored.attestation))
                                 : Json{{"id", stored.id},
                                        {"verdict", nullptr},
                                        {"notes", Json::array()},
                                        {"repositoryUrl", request.repository_url},
                                        {"base", proof::commit_json({request.base, request.base_ref})},
                                        {"change", proof::commit_json({request.change, request.change_ref})},
                                        {"waitingFor", base::or_null(stored.waiting_for)}};
  json["status"] = base::name_of(stored.attestation ? store::RunStatus::completed : store::RunStatus::running);
  json["createdAt"] = base::format_time(stored.created_at);
  return json;
}

const std::string& attestation_of(const store::StoredProof& stored) {
  if (!stored.attestation)
    throw base::Error(fmt::format("Proof {} has no verdict yet, and so no attestation.", stored.id));
  return *stored.attestation;
}

}  // namespace proofgate::app
