#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "base/time.hpp"
#include "evidence/observations.hpp"
#include "evidence/report.hpp"

namespace proofgate::store {

enum class RunStatus { queued, running, completed, timeout, system_error };
constexpr auto enum_names(RunStatus) { return std::array{"QUEUED", "RUNNING", "COMPLETED", "TIMEOUT", "SYSTEM_ERROR"}; }

struct RunRequest {
  evidence::Subject subject;
  // The subject's GitHub URL, or the absolute path of a local repository.
  std::string source;
  std::chrono::seconds timeout;
};

struct SystemError {
  std::string code;
  std::string message;
  bool retryable;
};

struct Run {
  std::string id;
  RunRequest request;
  RunStatus status;
  base::Time created_at;
  std::optional<base::Time> started_at;
  std::optional<base::Time> completed_at;
  std::optional<evidence::Stage> active_stage;
  // 1 is the next to start.
  std::optional<std::int64_t> queue_position;
  // Present exactly when the run has a receipt.
  std::optional<evidence::Report> report;
  evidence::Observations observations;
  std::optional<SystemError> system_error;

  bool is_final() const { return status != RunStatus::queued && status != RunStatus::running; }
  std::optional<evidence::Verdict> verdict() const {
    if (!is_final()) return std::nullopt;
    return report ? report->verdict : evidence::Verdict::inconclusive;
  }
};

}  // namespace proofgate::store
