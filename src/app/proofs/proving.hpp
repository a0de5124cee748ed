#pragma once

#include "app/application.hpp"
#include "app/keys/accepted_keys.hpp"
#include "proof/proof.hpp"
#include "source/snapshots.hpp"

namespace proofgate::app {

// Opens neither the database nor a key. Its commit can stand wherever a ref of that repository can.
// Throws evidence::Inconclusive past a limit, and base::Error where git cannot read the tree.
source::Snapshot snapshot_working_tree(const Application& application, const fs::path& top,
                                       const base::Deadline& deadline);

struct ProofOrder {
  source::Location location;
  // Each is a ref, a commit, a snapshot's commit, or source::k_working_tree for a new snapshot.
  // Without one: where the change branched off.
  std::optional<std::string> base;
  // Without one: the ref in a pasted address, else HEAD.
  std::optional<std::string> change;
  // For each run. Without one, the configured limit.
  std::optional<std::chrono::seconds> timeout;
};

// Whether it is of HEAD, while the working tree differs: users must be told.
bool leaves_changes_out(const Application& application, const ProofOrder& order, const base::Deadline& deadline);

class ProofObserver : public runner::Observer {
 public:
  // Before the checks of a run, or in their place if it is reused.
  virtual void on_run(const proof::RunUsed& /*run*/) {}
};

// Runs, on this thread, what no trusted receipt already says; then signs and stores the proof. What the commits cannot
// show is its verdict INCONCLUSIVE. Throws evidence::Inconclusive where there is no such commit, and base::Cancelled.
proof::Proof prove(Application& application, const ProofOrder& order, ProofObserver& observer,
                   const base::Cancellation& cancellation);

// The stored proofs of a commit or a snapshot, over any base, whose signature holds. The newest comes first.
std::vector<proof::Proof> signed_proofs(Application& application, const std::string& change,
                                        const KeyTrust& trusts_key);

// The newest of those over this base that covers all projects. Both are whole commit ids.
std::optional<proof::Proof> find_proof(Application& application, const std::string& base, const std::string& change,
                                       const KeyTrust& trusts_key);

}  // namespace proofgate::app
