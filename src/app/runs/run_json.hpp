#pragma once

#include "app/access.hpp"

namespace proofgate::app {

// The wire contract's run object, without `contractVersion`, `report` and `verification`.
Json run_state_json(const store::RunState& run);

// The wire contract's run object.
std::string run_view_text(const store::RunView& run);

// The same as a value, with `findings` (a list of codes) and what its tests gave.
Json run_json_with_observations(const store::Run& run);

// The same with the nil id, so that programs get a run object also where there is no run to store.
Json unstarted_run_json(std::string_view code, std::string_view message);

// The subject, each finding in words, the projects, what they ran with, and the test counts.
Json findings_json(const store::Run& run, const Caller& caller);

}  // namespace proofgate::app
