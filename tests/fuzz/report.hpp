#pragma once

#include "results/collection.hpp"
#include "results/json_lines.hpp"
#include "results/junit_reader.hpp"
#include "results/junit_writer.hpp"

namespace proofgate::results {

// Whatever a report holds, what is stored of it can be read again, and exported as XML with the same counts.
template <typename MakeReader>
int fuzz_report(std::string_view bytes, MakeReader make_reader) {
  Collection collection;
  evidence::TestCounts read;
  const auto reader = make_reader([&](TestResult result) {
    count(result.outcome, read);
    collection.add(std::move(result));
  });
  try {
    reader->feed(bytes.substr(0, bytes.size() / 2));
    reader->feed(bytes.substr(bytes.size() / 2));
    reader->finish();
  } catch (const UnreadableReport&) {  // NOLINT(bugprone-empty-catch): what came before the damage still counts
  }
  JunitWriter writer;
  JsonLinesReader([&](const TestResult& result) { writer.add(result); }).feed(collection.listing());
  evidence::TestCounts exported;
  const auto again = make_junit_reader([&](const TestResult& result) { count(result.outcome, exported); });
  again->feed(writer.finish("fuzz"));
  again->finish();
  if (exported != read) std::abort();
  return 0;
}

}  // namespace proofgate::results
