#pragma once

#include "runner/observer.hpp"
#include "runner/plan.hpp"
#include "source/repository.hpp"

namespace proofgate::runner {

// What the operator provides to every run.
struct Host {
  base::Cache cache;
  source::SourceOptions source;
  sandbox::Limits limits;
  // Folders that no sandbox may see.
  std::vector<fs::path> secrets;
  Catalog catalog;

  std::unique_ptr<source::Repository> open(const source::Location& location, const base::Deadline& deadline) const {
    return open_repository(location, source, cache, deadline);
  }
  // For the hook, which waits for no download.
  std::unique_ptr<source::Repository> open_offline(const fs::path& folder, const base::Deadline& deadline) const {
    source::SourceOptions offline = source;
    offline.fetches_submodules = false;
    return open_repository(source::Location{.folder = folder}, offline, cache, deadline);
  }
};

// The commit whose tests stand in for the subject's own.
struct TestsFrom {
  std::string commit;
  // From evidence that the caller trusts. Without it, that commit is run too.
  std::optional<std::int64_t> tests_to_pass;
  // The pull request that contains it. Without one, a branch or a tag must.
  std::optional<evidence::Ref> ref;
};

struct Assignment {
  std::string run_id;
  evidence::Subject subject;
  source::Location location;
  std::optional<std::string> required_runtime_digest;
  std::optional<TestsFrom> tests_from;
  std::optional<evidence::Trial> trial;
};

struct Verification {
  evidence::Report report;
  evidence::Observations observations;
  // One JSON line for each test.
  std::string test_results;
};

// The runtime is not the one that the assignment requires. No script has run, and there is no report.
class RuntimeMismatch : public base::Error {
 public:
  using Error::Error;
};

// As by SIGTERM or SIGKILL. A host that shuts down sends them to every process, and that is not a FAIL. So such a run
// lasts a second longer, in which the caller's own signal has time to arrive.
bool is_killed_exit(std::int64_t exit_code);

// Installs, builds and tests one commit. Every failure but RuntimeMismatch becomes part of the report.
Verification verify(const Assignment& assignment, const Host& host, Observer& observer, const base::Deadline& deadline);

// The runtime that a run of this plan would have, which may have to be downloaded. Throws evidence::Inconclusive.
ecosystems::Runtime runtime_for(const Plan& plan, const Host& host, const base::Deadline& deadline);

// Starts one empty job, and returns how the limits are kept. Throws evidence::Inconclusive where there is no isolation.
std::string probe_sandbox(const Host& host, const base::Deadline& deadline);

}  // namespace proofgate::runner
