#pragma once

#include <sys/types.h>

#include <array>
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
  // Its umask, if not ours.
  std::optional<mode_t> file_mask;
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

// Starts a program of the host on these standard streams, and gives its id for a Child. It has no terminal to prompt
// on, and it dies with the calling thread.
pid_t start_process(const Command& command, std::array<int, 3> descriptors);

// Starts it, and waits for its end.
ProcessResult run_process(const Command& command, const Deadline& deadline);

}  // namespace proofgate::base
