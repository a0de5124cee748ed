#pragma once

#include "base/enum_names.hpp"
#include "base/error.hpp"

namespace proofgate::evidence {

// Why a run proves nothing about its commit.
enum class Reason {
  skill_hash_mismatch,
  ref_not_found,
  source_unavailable,
  repository_limit_exceeded,
  file_count_limit_exceeded,
  submodules_unsupported,
  git_lfs_unsupported,
  no_supported_skill,
  unsupported_package_manager,
  lockfile_missing,
  lockfile_mismatch,
  damaged_lockfile,
  non_registry_dependency,
  registry_failure,
  install_failed,
  runtime_unavailable,
  build_tools_missing,
  sandbox_unavailable,
  timeout,
  memory_limit_exceeded,
  process_limit_exceeded,
  disk_limit_exceeded,
  output_limit_exceeded,
  indeterminate_skill_result,
  failed_tests_ignored,
  fewer_tests,
  partial_run,
  test_runner_rewritten,
  cancelled,
  runner_failure,
};

constexpr auto enum_names(Reason) {
  return std::array{
      "SKILL_HASH_MISMATCH",
      "REF_NOT_FOUND",
      "SOURCE_UNAVAILABLE",
      "REPOSITORY_LIMIT_EXCEEDED",
      "FILE_COUNT_LIMIT_EXCEEDED",
      "SUBMODULES_UNSUPPORTED",
      "GIT_LFS_UNSUPPORTED",
      "NO_SUPPORTED_SKILL",
      "UNSUPPORTED_PACKAGE_MANAGER",
      "LOCKFILE_MISSING",
      "LOCKFILE_MISMATCH",
      "DAMAGED_LOCKFILE",
      "NON_REGISTRY_DEPENDENCY",
      "REGISTRY_FAILURE",
      "INSTALL_FAILED",
      "RUNTIME_UNAVAILABLE",
      "BUILD_TOOLS_MISSING",
      "SANDBOX_UNAVAILABLE",
      "TIMEOUT",
      "MEMORY_LIMIT_EXCEEDED",
      "PROCESS_LIMIT_EXCEEDED",
      "DISK_LIMIT_EXCEEDED",
      "OUTPUT_LIMIT_EXCEEDED",
      "INDETERMINATE_SKILL_RESULT",
      "FAILED_TESTS_IGNORED",
      "FEWER_TESTS",
      "PARTIAL_RUN",
      "TEST_RUNNER_REWRITTEN",
      "CANCELLED",
      "RUNNER_FAILURE",
  };
}

// Ends a run as INCONCLUSIVE.
class Inconclusive : public base::Error {
 public:
  template <typename... Arguments>
  Inconclusive(Reason reason, fmt::format_string<Arguments...> message, Arguments&&... arguments)
      : Error(fmt::format(message, std::forward<Arguments>(arguments)...)), reason_(reason) {}

  Reason reason() const { return reason_; }

 private:
  Reason reason_;
};

}  // namespace proofgate::evidence
