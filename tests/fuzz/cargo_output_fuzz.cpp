#include "base/text.hpp"
#include "ecosystems/rust/output_reader.hpp"
#include "ecosystems/rust/test_results.hpp"

// Whatever `cargo test` prints, no count is negative, and nothing is counted unless the harness was heard.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate;
  namespace rust = ecosystems::rust;
  evidence::Observations observations;
  evidence::TestCounts counts;
  const auto findings = rust::make_output_reader(observations);
  const auto reader =
      rust::make_results_reader([&](const results::TestResult& result) { count(result.outcome, counts); },
                                rust::target_placer({}, [](const auto&) { return true; }), "");
  const std::string text = base::printable({data, size});
  for (const std::string_view line : base::split(text, '\n')) {
    findings->read_line(line);
    reader->read_line(evidence::Stream::output, line);
  }
  reader->finish();
  const evidence::TestCounts unnamed = reader->unnamed();
  if (unnamed.passed < 0 || unnamed.failed < 0 || unnamed.skipped < 0) std::abort();
  counts += unnamed;
  if (!reader->source() && counts != evidence::TestCounts{}) std::abort();
  return 0;
}
