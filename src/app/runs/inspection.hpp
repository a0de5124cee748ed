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
  std::optional<std::string> inputs;
  std::optional<evidence::Ref> tests_ref;

  store::RunRequest run_request(std::chrono::seconds timeout) const;
};

// Without a ref: the one in a pasted address, else HEAD. With `tests_from`, it is to be run against the tests of that
// ref. Throws evidence::Inconclusive when there is no such commit, and base::UsageError when it has no such project.
Target resolve_target(const Application& application, const source::Location& location,
                      const std::optional<std::string>& ref, const std::optional<std::string>& tests_from,
                      const base::Deadline& deadline);

struct Refusal {
  evidence::Reason reason;
  std::string message;
};

// Has either inspections or a refusal.
struct InspectionResult {
  std::optional<Target> target;
  // Those to run, then the others. Empty where a report would not list them.
  std::vector<evidence::SignedProject> projects;
  // One for each project to run.
  std::vector<ecosystems::Inspection> inspections;
  std::optional<Refusal> refusal;
};

// Runs nothing of the repository's. Throws evidence::Inconclusive only when the repository's host cannot be read.
InspectionResult inspect(const Application& application, const source::Location& location,
                         const std::optional<std::string>& ref, const base::Deadline& deadline,
                         const std::optional<std::string>& tests_from = std::nullopt);

// The wire contract's inspection result, under the lowest version that can say it. With `only_first_version`, what
// contract 1.0 cannot say becomes a refusal.
Json inspection_json(const InspectionResult& result, bool only_first_version = false);

}  // namespace proofgate::app
