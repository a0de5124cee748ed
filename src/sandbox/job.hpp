#pragma once

#include <functional>
#include <vector>

#include "base/environment.hpp"
#include "evidence/log_record.hpp"

namespace proofgate::sandbox {

constexpr const char* k_system_path = "/usr/local/bin:/usr/bin:/bin";

struct Job {
  std::vector<std::string> arguments;
  // Added to HOME, PATH, USER, LANG and TZ. Nothing of our own environment gets in.
  base::Environment environment;
  // Relative to the work folder.
  std::string folder;
  // Standard input is empty without it. Not for a job of a stage.
  std::optional<int> input_descriptor;
};

struct JobOutput {
  std::function<void(evidence::Stream, std::string_view)> write;
  // Called at least every Deadline::k_poll_interval.
  std::function<void()> tick;
};

}  // namespace proofgate::sandbox
