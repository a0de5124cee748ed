#pragma once

#include <variant>

#include "app/application.hpp"

namespace proofgate::app {

// How a run went, before anything is signed.
using RunResult = std::variant<runner::Verification, store::SystemError>;

// Tells the claim of the run's progress, and stops when the claim says so. Needs neither a key nor the store.
RunResult attempt_run(const runner::Host& host, store::Claim& claim, runner::Observer& observer,
                      const base::Cancellation& cancellation, std::optional<runner::TestsFrom> tests_from = {});

store::Ending sign_result(const RunResult& result, const signing::Signer& signer);
store::SystemError issuance_failure(std::string_view cause);

struct Execution {
  base::Cancellation cancellation;
  // Whether a run that `cancellation` stops goes back into the queue, and gets no receipt.
  bool keeps_for_later = false;
};

// Executes a run that this process started or claimed, and stores its end. Returns the run as it then stands.
// Throws store::LostClaim.
store::Run execute_run(Application& application, store::Claim& claim, runner::Observer& observer,
                       const Execution& execution);

// For the event log.
Json run_fields(const store::Claim& claim);
Json ending_fields(const store::RunState& ended);

}  // namespace proofgate::app
