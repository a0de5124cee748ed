#pragma once

#include <variant>

#include "app/application.hpp"

namespace proofgate::app {

// Not parse_location: a folder that has since gone must not be read as OWNER/NAME, nor a URL as a folder.
source::Location stored_location(const std::string& source, const std::optional<std::string>& project, bool may_log_in);

// How a run went, before anything is signed.
using RunResult = std::variant<runner::Verification, store::SystemError>;

// Tells the claim of the run's progress, and stops when the claim says so. Needs neither a key nor the store.
RunResult attempt_run(const runner::Host& host, store::Claim& claim, runner::Observer& observer,
                      const base::Cancellation& cancellation, std::optional<std::int64_t> tests_to_pass = {});

// Whether it is a FAIL with a runner::is_killed_exit, which does not count if this process is stopping too.
bool was_killed(const RunResult& result);

store::Ending sign_result(const RunResult& result, const signing::Signer& signer);
store::SystemError issuance_failure(std::string_view cause);

struct Execution {
  base::Cancellation cancellation;
  // Given for a run from the queue. If this process's end cuts the run short, it goes back there with no receipt.
  std::function<bool()> is_stopping;
};

// Executes a run that this process started or claimed, and stores its end. Returns the run as it then stands.
// Throws store::LostClaim.
store::Run execute_run(Application& application, store::Claim& claim, runner::Observer& observer,
                       const Execution& execution);

// For the event log.
Json run_fields(const store::Claim& claim);
Json ending_fields(const store::RunState& ended);

}  // namespace proofgate::app
