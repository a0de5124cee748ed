#pragma once

#include "app/work/run_execution.hpp"
#include "store/fleet.hpp"

namespace proofgate::app {

// What a worker hands in: one line of JSON, and then the lines of its test results.
std::string worker_report_text(const RunResult& result);

// What may be signed. A worker runs strangers' code, so a report that is not of this very run, or that no run could
// have given, becomes a system error. A well-formed lie about an exit code cannot be seen from here.
RunResult checked_worker_report(const store::HandedIn& handed_in);

}  // namespace proofgate::app
