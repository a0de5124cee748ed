#include "app/evidence_lookup.hpp"

#include "app/gating/decisions.hpp"
#include "app/id_prefix.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "app/runs/run_attestation.hpp"
#include "app/runs/run_lookup.hpp"
#include "app/runs/test_results.hpp"
#include "base/text.hpp"

namespace proofgate::app {

StoredEvidence require_evidence(Application& application, std::string_view id) {
  auto run = find_run(application, id);
  auto decision = find_decision(application, id);
  auto proof = find_stored_proof(application, id);
  if ((run && decision) || (proof && (run || decision))) throw_ambiguous_id(id);
  if (proof) return std::move(*proof);
  if (run) return std::move(*run);
  if (decision) return std::move(*decision);
  throw base::UsageError(fmt::format(
      "There is no run or decision {}, and no such proof. `proofgate runs` and `proofgate proofs` list them.",
      base::head(id, 100)));
}

evidence::Receipt receipt_of(Application& application, const StoredEvidence& stored) {
  if (const auto* decision = std::get_if<store::StoredDecision>(&stored)) return decision->receipt;
  if (const auto* proof = std::get_if<store::StoredProof>(&stored))
    return {.text = std::string(base::trim(attestation_of(*proof)))};
  const auto& run = std::get<store::Run>(stored);
  auto receipt = application.store().runs().find_receipt(run.id);
  if (!receipt) throw base::Error(fmt::format("Run {} is {}, and has no receipt.", run.id, base::name_of(run.status)));
  return std::move(*receipt);
}

std::string export_bundle(Application& application, std::string_view id, BundledLog log) {
  KeyCache keys(application.keys());
  return RunArchive(application.store().runs(), Caller::local())
      .bundle(require_run(application, id).id, keys, application.configuration().log_lifetime, log);
}

std::string export_junit(Application& application, std::string_view id) {
  return junit_of(application.store().runs(), require_run(application, id));
}

std::string export_attestation(Application& application, std::string_view id) {
  if (!find_run(application, id) && find_stored_proof(application, id))
    return attestation_of(*find_stored_proof(application, id));
  KeyCache keys(application.keys());
  const store::Run run = require_run(application, id);
  return attestation_of(run, receipt_of(application, run), keys);
}

}  // namespace proofgate::app
