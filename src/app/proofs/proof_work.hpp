#pragma once

#include "app/proofs/proof_runs.hpp"
#include "app/proofs/proving.hpp"

namespace proofgate::app {

// Throws evidence::Inconclusive when there is no such commit, and base::UsageError when neither has the picked project.
store::ProofRequest resolve_proof(const Application& application, const ProofOrder& order,
                                  const base::Deadline& deadline);

// Judges each project, and asks the maker for the runs that this takes. What the maker throws passes through.
proof::Proof work_out(Application& application, const store::StoredProof& order, RunMaker& maker,
                      const base::Cancellation& cancellation);

// For one that could not be worked out.
proof::Proof inconclusive_proof(const store::StoredProof& order, evidence::Reason reason, std::string_view why);

}  // namespace proofgate::app
