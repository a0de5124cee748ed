#pragma once

#include "app/runs/standing.hpp"
#include "app/service/service.hpp"

namespace proofgate::app {

// A stored run, and what it is worth under the keys that the server accepts now.
struct RatedRun {
  store::RunSummary run;
  Standing standing;
  // Only from a receipt that is genuine, and is this run's.
  std::optional<evidence::Report> report;
  // The stable code for why its receipt is not valid.
  std::optional<std::string> fault;
};

// The first is for a run that the caller may read. The second throws NotFound for any other.
RatedRun rate_run(Service& service, store::RunSummary run);
RatedRun rate_run(Service& service, const Caller& caller, const std::string& id);

// A line of a list: the run's state, what it is about, and its standing.
Json run_summary_json(const RatedRun& rated, const Caller& caller);

}  // namespace proofgate::app
