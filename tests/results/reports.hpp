#pragma once

#include <fmt/format.h>

#include <vector>

#include "results/report_reader.hpp"

namespace proofgate::results {

// Feeds the report three bytes at a time, so that every piece of it is cut somewhere.
template <typename MakeReader>
std::vector<TestResult> read_in_pieces(std::string_view report, MakeReader make_reader) {
  std::vector<TestResult> read;
  const auto reader = make_reader([&](TestResult result) { read.push_back(std::move(result)); });
  for (std::size_t at = 0; at < report.size(); at += 3) reader->feed(report.substr(at, 3));
  reader->finish();
  return read;
}

inline std::vector<std::string> outcomes_of(const std::vector<TestResult>& read) {
  std::vector<std::string> lines;
  lines.reserve(read.size());
  for (const TestResult& result : read)
    lines.push_back(fmt::format("{} {}", base::name_of(result.outcome), result.name));
  return lines;
}

}  // namespace proofgate::results
