#pragma once

#include "app/application.hpp"
#include "app/evidence_check.hpp"
#include "app/service/service_requests.hpp"
#include "evidence/reproducibility.hpp"
#include "source/location.hpp"

namespace proofgate::app {

// A server's answer that its receipt does not bear out.
class UntrustedEvidence : public base::Error {
 public:
  UntrustedEvidence(std::string reason, const std::string& message) : Error(message), reason_(std::move(reason)) {}

  const std::string& reason() const { return reason_; }

 private:
  std::string reason_;
};

// Runs on another Proofgate, or on a ProofRunner. Nothing that it says counts as a verdict: that is read from the
// receipt, after the signature was checked here. Its key is never taken from the server itself.
class RemoteServer {
 public:
  // When keys are given they alone are trusted, and otherwise the key ring. PROOFGATE_SERVER_TOKEN is the bearer token.
  RemoteServer(Application& application, std::string url, std::vector<GivenKey> keys = {});

  const std::string& url() const { return url_; }

  // The wire contract's inspection result. A name is tried as a branch, and then as a tag.
  Json inspect(const source::Location& location, const std::optional<std::string>& ref, const base::Deadline& deadline,
               const std::optional<std::string>& tests_from = std::nullopt) const;
  // Throws evidence::Inconclusive when the server cannot verify the commit.
  VerifyRequest resolve(const source::Location& location, const std::optional<std::string>& ref,
                        const std::optional<std::string>& tests_from, const base::Deadline& deadline) const;

  // Both wait for room in the queue.
  std::string submit(const VerifyRequest& request, const base::Deadline& deadline);
  store::RunPair submit_twice(const VerifyRequest& request, const base::Deadline& deadline);
  void cancel(const std::string& id) const;

  // The run once it is final, or as it stands when the deadline passes. Nothing for an unknown id.
  // A receipt from a key in the ring is kept, as if the run had been here.
  // Throws UntrustedEvidence, also for a receipt about anything but what this object submitted, and base::Cancelled.
  std::optional<store::Run> wait_for(const std::string& id, const base::Deadline& deadline,
                                     const std::function<void(const store::Run&)>& on_poll = {}) const;

  // Empty from a server that does not tell.
  std::vector<evidence::FileDifference> differing_files(const std::string& job_id,
                                                        const base::Deadline& deadline) const;

 private:
  Json inspect_under(const char* version, const InspectRequest& request, const base::Deadline& deadline) const;
  Json inspect_link(const source::Location& location, const base::Deadline& deadline) const;
  void attach_receipt(store::Run& run, const std::optional<VerifyRequest>& expected,
                      const base::Deadline& deadline) const;

  void remember(const std::string& id, const VerifyRequest& request);
  std::optional<VerifyRequest> submitted_as(const std::string& id) const;

  Application& application_;
  std::string url_;
  std::vector<GivenKey> keys_;
  mutable std::mutex mutex_;
  std::map<std::string, VerifyRequest> submitted_;
};

}  // namespace proofgate::app
