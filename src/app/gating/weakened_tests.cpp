#include "app/gating/weakened_tests.hpp"

#include <future>

#include "evidence/weakening.hpp"

namespace proofgate::app {

std::vector<evidence::Finding> weakened_between(Application& application, const fs::path& local_repository,
                                                const std::string& base_commit, const std::string& commit,
                                                const base::Deadline& deadline) {
  if (base_commit == commit) return {};
  const auto suite_at = [&](const std::string& name) {
    const auto repository = application.host().open_offline(local_repository, deadline);
    return runner::find_test_suite(application.host().catalog,
                                   repository->open(repository->resolve(name, deadline), deadline));
  };
  auto baseline = std::async(std::launch::async, suite_at, base_commit);
  const evidence::TestSuite candidate = suite_at(commit);
  return evidence::weakenings(baseline.get(), candidate);
}

}  // namespace proofgate::app
