#pragma once

#include "base/error.hpp"
#include "results/test_result.hpp"

namespace proofgate::results {

// The results before the damage have been given to the sink.
class UnreadableReport : public base::Error {
 public:
  using Error::Error;
};

// No reader keeps more of one message, or follows suites deeper.
constexpr std::size_t k_max_read_message_bytes = 16 << 10;
constexpr std::size_t k_max_nesting = 64;

// Takes a report in pieces of any size, and gives each result to its sink. Its memory does not grow with the report.
// Throws UnreadableReport.
class ReportReader {
 public:
  virtual ~ReportReader() = default;
  virtual void feed(std::string_view bytes) = 0;
  virtual void finish() = 0;
};

// For a format that is made of lines. One of more than 1 MiB is cut.
class LineReportReader : public ReportReader {
 public:
  void feed(std::string_view bytes) final;
  void finish() final;
  virtual void read_line(std::string_view line) = 0;

 private:
  virtual void finish_lines() {}
  void end_line();

  std::string line_;
};

// The parts that are not empty, as one full name.
void append_to_name(std::string& name, std::string_view part);
// Drops what is past k_max_read_message_bytes.
void append_to_message(std::string& message, std::string_view text);

}  // namespace proofgate::results
