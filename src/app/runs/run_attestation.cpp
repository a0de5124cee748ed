#include "app/runs/run_attestation.hpp"

#include <fmt/format.h>

#include "evidence/attestation.hpp"
#include "evidence/receipt_text.hpp"

namespace proofgate::app {

std::string attestation_of(const store::Run& run, const evidence::Receipt& receipt, KeyCache& keys) {
  const signing::Signer signer = keys.signer(std::string(evidence::key_id_of(receipt.text)));
  // Otherwise an edit to the database would come out with a good signature.
  const auto [fault, explanation, report] = evidence::check_receipt(receipt.text, keys.lookup());
  if (fault) {
    throw base::Error(
        fmt::format("The stored receipt of run {} is not valid: {}. Verify the commit again.", run.id, explanation));
  }
  return evidence::issue_attestation(*report, receipt.payload_hash, run.observations, signer);
}

}  // namespace proofgate::app
