#pragma once

#include "app/application.hpp"
#include "evidence/reason.hpp"

namespace proofgate::app {

// One commit of a repository.
struct Target {
  source::Location location;
  evidence::Subject subject;
  // Only the commit counts, so users must be told.
  bool has_uncommitted_changes = false;
  // The commit whose tests stand in for the subject's own.
  std::optional<std::string> tests_from;

  store::RunRequest run_request(std::chrono::seconds timeout) const;
};

// Without a ref: the one in a pasted address, else HEAD. With `tests_from`, it is to be run against the tests of that
// ref. Throws evidence::Inconclusive when there is no such commit.
Target resolve_target(const Application& application, const source::Location& location,
                      const std::optional<std::string>& ref, const std::optional<std::string>& tests_from,
                      const base::Deadline& deadline);

struct Refusal {
  evidence::Reason reason;
  std::string message;
};

// Has either an inspection or a refusal.
struct InspectionResult {
  std::optional<Target> target;
  std::optional<ecosystems::Inspection> inspection;
  std::optional<Refusal> refusal;
};

// Runs nothing of the repository's. Throws evidence::Inconclusive only when the repository's host cannot be read.
InspectionResult inspect(const Application& application, const source::Location& location,
                         const std::optional<std::string>& ref, const base::Deadline& deadline);

// The wire contract's inspection result.
Json inspection_json(const InspectionResult& result);

}  // namespace proofgate::app
