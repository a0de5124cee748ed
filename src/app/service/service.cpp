#include "app/service/service.hpp"

#include "app/gating/decision_log.hpp"
#include "app/keys/fleet_keys.hpp"
#include "app/proofs/proof_work.hpp"
#include "app/proofs/stored_proofs.hpp"
#include "app/runs/run_json.hpp"
#include "app/work/housekeeping.hpp"
#include "signing/canonical_json.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

constexpr std::chrono::seconds k_inspection_time_limit{60};
constexpr std::chrono::minutes k_decision_time_limit{5};

bool means_default_branch(const evidence::Ref& ref) {
  return ref.type == evidence::RefType::branch && ref.value == "HEAD";
}

Submitted admitted(const store::Admission& admission, const store::Capacity& capacity) {
  if (admission.intake == store::Intake::key_conflict) throw KeyConflict();
  if (admission.intake == store::Intake::queue_full) throw QueueFull(capacity);
  return {admission.id, admission.intake == store::Intake::replayed};
}

}  // namespace

Service::Service(Application& application, store::Capacity capacity, Exposure exposure)
    : application_(application),
      store_(application.store()),
      access_(store_.callers(), exposure),
      replica_(store_.fleet() != nullptr ? std::make_unique<Replica>(application, log_) : nullptr),
      keys_(application.keys(), replica_ ? replica_->published_keys() : nullptr),
      queue_(application, capacity, &log_, replica_.get()),
      proof_queue_(application, queue_, &log_, replica_.get()),
      compared_tests_(store_.runs()),
      housekeeping_(housekeeping_plan([this] {
                      compared_tests_.forget();
                      tidy(application_, application_.configuration().cache_bytes);
                    }),
                    &log_) {}

void Service::start() {
  // Clients may fetch the key before the first run.
  application_.keys().active();
  // A wrong setting of the gate's should stop the start, and not pass for a caller's mistake later.
  application_.gate();
  queue_.start_workers();
  proof_queue_.start();
  housekeeping_.start();
  if (replica_) replica_->start();
}

void Service::drain() {
  is_draining_ = true;
  proof_queue_.drain();
  queue_.drain();
  stopped_.cancel();
}

std::optional<std::string> Service::obstacle() {
  if (is_draining_) return "The server is stopping.";
  try {
    store_.runs().summarize({.limit = 1});
    if (replica_) replica_->signer();
    return std::nullopt;
  } catch (const MissingKey&) {
    return "This replica lacks the signing key, and its log says which.";
  } catch (const std::exception& failure) {
    log_.write(Level::error, "storage_failed", {{"cause", failure.what()}});
    return "Storage does not answer, and the server's log says why.";
  }
}

bool Service::may_log_in(const Caller& caller, const std::string& repository_url, bool is_public) const {
  if (!settings().private_repositories || !caller.has_token()) return false;
  if (!is_public) return true;
  const base::Deadline deadline(k_inspection_time_limit, stopped_);
  try {
    application_.host().open({.github_url = repository_url}, deadline)->has_ref("HEAD", deadline);
  } catch (const evidence::Inconclusive& refusal) {
    if (refusal.reason() != evidence::Reason::ref_not_found) throw;
    throw NotAllowed("the repository is private or does not exist, so its run cannot be public; start a private one");
  }
  return false;
}

InspectionResult Service::inspect(const Caller& caller, source::Location location,
                                  const std::optional<std::string>& tests_from) const {
  location.may_log_in = may_log_in(caller);
  return app::inspect(application_, location, std::nullopt, base::Deadline(k_inspection_time_limit, stopped_),
                      tests_from);
}

InspectionResult Service::inspect(const Caller& caller, const InspectRequest& request) const {
  const evidence::Ref& ref = request.ref;
  const std::string name = means_default_branch(ref) ? ref.value : source::full_name_of(ref);
  InspectionResult result =
      inspect(caller, source::Location{.github_url = request.repository_url, .ref = name, .project = request.project},
              request.tests_from);
  // git also resolves expressions such as main~1, which are no branch or tag.
  if (result.target && !means_default_branch(ref) && ref_json(result.target->subject.ref) != ref_json(ref)) {
    return {.refusal = {{evidence::Reason::ref_not_found,
                         fmt::format("The repository has no such {}.", base::name_of(ref.type))}}};
  }
  return result;
}

evidence::Contract Service::contract_subject(const Caller& caller, const InspectRequest& request) const {
  const InspectionResult result = inspect(caller, request);
  if (result.refusal) throw evidence::Inconclusive(result.refusal->reason, "{}", result.refusal->message);
  const evidence::Subject& subject = result.target->subject;
  const runner::Host& host = application_.host();
  const base::Deadline deadline(run_timeout(), stopped_);
  const auto repository = host.open(result.target->location, deadline);
  const source::Tree tree = repository->open({subject.commit, subject.ref}, deadline);
  return {subject.repository_url, subject.commit, subject.skill.hash,
          runner::runtime_for({host.catalog, tree, request.project}, host, deadline).digest};
}

Submitted Service::submit(const Caller& caller, const VerifyRequest& request, store::Repeat repeat,
                          const std::string& key) {
  store::RunRequest run{request.subject,  request.subject.repository_url, run_timeout(),
                        request.contract, {caller.id, request.is_public}, request.tests_from,
                        request.project};
  run.may_log_in = may_log_in(caller, run.source, request.is_public);
  return admitted(queue_.submit({run, repeat, key, signing::canonical_hash(verify_request_json(request))}), capacity());
}

Submitted Service::submit_proof(const Caller& caller, const ProveRequest& request, const std::string& key) {
  source::Location location = request.location;
  location.may_log_in = may_log_in(caller, location.github_url, request.is_public);
  store::ProofRequest resolved =
      resolve_proof(application_, {location, request.base}, base::Deadline(k_inspection_time_limit, stopped_));
  resolved.audience = {caller.id, request.is_public};
  // Of the refs as they were written, so that a repeat finds its proof after a branch has moved.
  const std::string hash =
      signing::canonical_hash({location.github_url, base::or_null(location.ref), base::or_null(request.base),
                               base::or_null(location.project), request.is_public, location.link});
  return admitted(proof_queue_.submit({resolved, key, hash}), capacity());
}

store::StoredProof Service::proof(const Caller& caller, const std::string& id) const {
  auto found = store_.proofs().find(id);
  if (!found || !caller.may_read(found->request.audience))
    throw NotFound(Missing::run, "no proof that you may read has this id");
  return std::move(*found);
}

Json Service::proof_tests(const Caller& caller, const std::string& id, const ComparedTestsQuery& query) {
  const auto genuine = genuine_proof(proof(caller, id), keys_.lookup());
  if (!genuine) throw NotFound(Missing::receipt, "the proof has no verdict yet, or its attestation is not valid");
  return compared_tests_.page(*genuine, caller, query);
}

store::StoredProof Service::cancel_proof(const Caller& caller, const std::string& id) {
  const store::StoredProof order = proof(caller, id);
  if (!caller.may_cancel(order.request.audience))
    throw NotAllowed("only the token that started a proof, or an operator's, can cancel it");
  proof_queue_.cancel(order);
  return proof(caller, id);
}

std::vector<store::StoredProof> Service::proofs(const Caller& caller, store::ProofFilter filter) const {
  if (!caller.sees_everything()) filter.caller = caller.id;
  return store_.proofs().list(filter);
}

store::RunView Service::cancel(const Caller& caller, const std::string& id) {
  if (!caller.may_cancel(archive(caller).view(id).audience)) {
    throw NotAllowed("only the token that started a run, or an operator's, can cancel it");
  }
  store_.runs().cancel(id);
  return archive(caller).view(id);
}

void Service::cancel_job(const Caller& caller, const std::string& id) {
  const ReproductionJob job = archive(caller).job(id);
  // The second would start as soon as the first has ended.
  cancel(caller, job.candidate.id);
  cancel(caller, job.baseline.id);
}

gate::Decision Service::decide(const Caller& caller, const gate::DecisionRequest& request) {
  // A replica that has missed a rotation must not go on with the old key.
  if (replica_) replica_->signer();
  gate::Decision decision = app::decide(application_, request, {base::Deadline(k_decision_time_limit, stopped_)});
  if (!caller.sees_everything()) store_.callers().note_decision(decision.local_receipt_id, caller.id);
  return decision;
}

std::vector<store::StoredDecision> Service::decisions(const Caller& caller, store::DecisionFilter filter) const {
  if (!caller.sees_everything()) filter.caller = caller.id;
  return list_decisions(application_, filter);
}

store::StoredDecision Service::decision(const Caller& caller, const std::string& id) const {
  const bool may_read = caller.sees_everything() || store_.callers().asked_for(id, caller.id);
  auto found = may_read ? store_.decisions().find(id) : std::nullopt;
  if (!found) throw NotFound(Missing::receipt, "no decision that you may read has this id");
  return std::move(*found);
}

std::string Service::run_text(store::RunView run) const {
  // For a moment one run more may wait than the limit: one that was put back, or that a worker is about to claim.
  // Strict clients reject a position past the limit.
  if (run.queue_position)
    run.queue_position = std::min(*run.queue_position, static_cast<std::int64_t>(capacity().waiting));
  return run_view_text(run);
}

std::string Service::bundle(const Caller& caller, const std::string& id) {
  return archive(caller).bundle(id, keys_, application_.configuration().log_lifetime, BundledLog::if_public);
}

}  // namespace proofgate::app
