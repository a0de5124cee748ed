#pragma once

#include "app/application.hpp"

namespace proofgate::app {

// Executes a run that this process started or claimed, and stores its end. Returns the run as it then stands.
// When `keeps_for_later` says so, a run that was cancelled goes back into the queue and gets no receipt.
store::Run execute_run(Application& application, const store::Run& run, runner::Observer& observer,
                       const base::Cancellation& cancellation, const std::function<bool()>& keeps_for_later = {});

}  // namespace proofgate::app
