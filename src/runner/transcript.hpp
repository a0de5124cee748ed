#pragma once

#include <array>

#include "ecosystems/project.hpp"
#include "evidence/redaction.hpp"
#include "runner/observer.hpp"

namespace proofgate::runner {

// Turns the bytes that jobs print into the run's log, in bounded memory.
class Transcript {
 public:
  explicit Transcript(Observer& observer) : observer_(observer) {}

  // Runs a job, and gives each line of its output to `reader` too: as `results` rewrites it, if that is given.
  int record(sandbox::Sandbox& sandbox, const sandbox::Job& job, ecosystems::OutputReader& reader,
             const base::Deadline& deadline, results::PrintedResultsReader* results = nullptr);
  // A line of our own.
  void note(std::string_view text);

  // The end of the last job's output, or of its first step that failed.
  std::string_view tail(std::size_t max_units) const;

 private:
  struct Channel {
    std::string unfinished_line;
    evidence::Redactor redactor;
    bool has_gone_on = false;
  };

  void write(evidence::Stream stream, std::string_view bytes, ecosystems::OutputReader& reader);
  void take_lines(evidence::Stream stream, std::size_t length, ecosystems::OutputReader& reader);
  std::string rewritten(evidence::Stream stream, std::string_view lines);
  void show(evidence::Stream stream, std::string lines, ecosystems::OutputReader& reader);
  void append(evidence::Stream stream, const std::string& text);
  void flush();

  Observer& observer_;
  // Of the job that is running.
  results::PrintedResultsReader* results_ = nullptr;
  // Standard output, then standard error.
  std::array<Channel, 2> channels_;
  std::string tail_;
  std::vector<evidence::LogRecord> pending_;
  std::size_t pending_bytes_ = 0;
};

}  // namespace proofgate::runner
