#pragma once

#include <string>

#include "base/enum_names.hpp"
#include "base/time.hpp"

namespace proofgate::evidence {

enum class Stream { output, errors, system };
constexpr auto enum_names(Stream) { return std::array{"stdout", "stderr", "system"}; }

// Whole lines of a run's log, printable and redacted.
struct LogRecord {
  Stream stream;
  std::string content;
  base::Time created_at;
};

}  // namespace proofgate::evidence
