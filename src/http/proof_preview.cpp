#include "app/proofs/stored_proofs.hpp"
#include "app/runs/standing.hpp"
#include "evidence/wire_types.hpp"
#include "http/link_preview.hpp"

namespace proofgate::http {

LinkPreview proof_preview(const Call& call) try {
  const store::StoredProof stored = call.service.proof(call.caller, call.id());
  // Chats keep a preview, so it says nothing that is about to change.
  if (!stored.attestation) return {};
  const auto proof = app::genuine_proof(stored, call.service.keys().lookup());
  if (!proof) return {"NOT VALID: a Proofgate proof", "It fails its check, so nothing that it says is shown."};
  return {fmt::format("{}: {} at {:.7}, over {:.7}{}", app::look_of(app::standing_of(*proof)).label,
                      evidence::repository_name(proof->repository_url), proof->change.id, proof->base.id,
                      proof->project ? ", only in " + *proof->project : ""),
          proof::summary_of(*proof) + " Run in an offline sandbox and signed by Proofgate."};
} catch (const app::NotFound&) {
  return {};
}

}  // namespace proofgate::http
