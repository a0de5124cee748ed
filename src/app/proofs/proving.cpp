#include "app/proofs/proving.hpp"

#include "app/keys/accepted_keys.hpp"
#include "app/proofs/proof_work.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "app/work/run_execution.hpp"
#include "base/random.hpp"
#include "proof/attestation.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_max_proofs_of_a_commit = 200;

class RunsOnThisThread final : public RunMaker {
 public:
  RunsOnThisThread(Application& application, ProofObserver& observer, const base::Cancellation& cancellation)
      : application_(application), observer_(observer), cancellation_(cancellation) {}

  store::Run make(const store::RunRequest& request, const proof::RunUsed& use, const std::string& /*key*/) override {
    observer_.on_run(use);
    const auto claim = application_.store().runs().start(request);
    store::Run run = execute_run(application_, *claim, observer_, {cancellation_});
    if (cancellation_.cancelled()) throw base::Cancelled();
    return run;
  }
  void on_use(const proof::RunUsed& use) override {
    if (use.is_reused) observer_.on_run(use);
  }

 private:
  Application& application_;
  ProofObserver& observer_;
  const base::Cancellation& cancellation_;
};

}  // namespace

source::Snapshot snapshot_working_tree(const Application& application, const fs::path& top,
                                       const base::Deadline& deadline) {
  const source::SourceOptions& options = application.host().source;
  return source::Snapshots(options.snapshots, top).take(options.limits, deadline);
}

bool leaves_changes_out(const Application& application, const ProofOrder& order, const base::Deadline& deadline) {
  return !order.change && application.host().open(order.location, deadline)->has_uncommitted_changes(deadline);
}

proof::Proof prove(Application& application, const ProofOrder& order, ProofObserver& observer,
                   const base::Cancellation& cancellation) {
  const base::Deadline deadline(order.timeout.value_or(application.configuration().timeout), cancellation);
  store::StoredProof stored{base::random_uuid(), resolve_proof(application, order, deadline), base::now()};
  RunsOnThisThread maker(application, observer, cancellation);
  proof::Proof proof = work_out(application, stored, maker, cancellation);
  stored.attestation = proof::sign_proof(proof, application.signer());
  application.store().proofs().add(stored);
  return proof;
}

std::vector<proof::Proof> signed_proofs(Application& application, const std::string& change,
                                        const KeyTrust& trusts_key) {
  const signing::KeyLookup find_key = trusted_keys(application, trusts_key);
  std::vector<proof::Proof> proofs;
  for (const store::StoredProof& stored :
       application.store().proofs().list({.change = change, .limit = k_max_proofs_of_a_commit})) {
    auto proof = genuine_proof(stored, find_key);
    if (proof && proof->change.id == change) proofs.push_back(std::move(*proof));
  }
  return proofs;
}

std::optional<proof::Proof> find_proof(Application& application, const std::string& base, const std::string& change,
                                       const KeyTrust& trusts_key) {
  for (proof::Proof& proof : signed_proofs(application, change, trusts_key)) {
    if (proof.base.id == base && !proof.project) return std::move(proof);
  }
  return std::nullopt;
}

}  // namespace proofgate::app
