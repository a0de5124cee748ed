#pragma once

#include <variant>

#include "app/application.hpp"
#include "app/runs/run_archive.hpp"

namespace proofgate::app {

using StoredEvidence = std::variant<store::Run, store::StoredDecision, store::StoredProof>;

// The run, decision or proof that `id` names. Throws base::UsageError unless exactly one does.
StoredEvidence require_evidence(Application& application, std::string_view id);

// A proof's is its attestation. Throws base::Error for one that has none.
evidence::Receipt receipt_of(Application& application, const StoredEvidence& stored);

// For a user of this machine, of the run that `id` names.
std::string export_bundle(Application& application, std::string_view id, BundledLog log);
std::string export_junit(Application& application, std::string_view id);
std::string export_attestation(Application& application, std::string_view id);

}  // namespace proofgate::app
