#pragma once

#include <span>

#include "evidence/log_record.hpp"
#include "evidence/report.hpp"
#include "supply/context.hpp"

namespace proofgate::runner {

// Follows a run as it goes, on the run's own thread. All text is printable and redacted.
class Observer {
 public:
  virtual ~Observer() = default;

  // When a check starts, and again when it ends.
  virtual void on_check(const evidence::Check& /*check*/) {}
  virtual void on_log(std::span<const evidence::LogRecord> /*records*/) {}
  virtual void on_download(const supply::DownloadProgress& /*progress*/) {}
};

}  // namespace proofgate::runner
