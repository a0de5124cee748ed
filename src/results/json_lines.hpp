#pragma once

#include "results/report_reader.hpp"

// Our own format, in which results are stored, and in which the reporters that we add to test runners write:
//   {"file":"a.test.js","name":"sum > adds","outcome":"failed","durationMs":3,"message":"1 is not 2"}

namespace proofgate::results {

// With its line feed, and the members in that order. The last two are left out where there are none.
std::string json_line(const TestResult& result);

class JsonLinesReader final : public LineReportReader {
 public:
  explicit JsonLinesReader(Sink sink) : sink_(std::move(sink)) {}

  void read_line(std::string_view line) override;

 private:
  Sink sink_;
};

}  // namespace proofgate::results
