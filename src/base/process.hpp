#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/files.hpp"

namespace proofgate::base {

struct Command {
  // No shell reads these. A bare program name is looked up in our own PATH.
  std::vector<std::string> arguments;
  Environment environment = current_environment();
  fs::path directory = "/";
  std::string input;
  // Standard output goes here, and not into the result.
  std::optional<int> output_descriptor;
  std::size_t max_output_bytes = 64 * k_mib;
  std::optional<std::uint64_t> max_file_bytes;
};

struct ProcessResult {
  int exit_code;
  std::string output;
  std::string errors;

  bool ok() const { return exit_code == 0; }
  // The end of what it printed on standard error, fit for a message.
  std::string complaint() const;
};

class OutputTooLarge : public Error {
 public:
  using Error::Error;
};

// Runs a program of the host. It has no terminal to prompt on, and it dies with us.
ProcessResult run_process(const Command& command, const Deadline& deadline);

}  // namespace proofgate::base
