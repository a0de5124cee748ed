#include "base/text.hpp"
#include "ecosystems/javascript/output_reader.hpp"
#include "evidence/redaction.hpp"

// Whatever a script prints, the counts are sane and the log holds no escape character.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate;
  const std::string text = base::printable({data, size});
  evidence::Observations observations;
  const auto reader = ecosystems::javascript::make_output_reader(observations);
  for (const std::string_view line : base::split(text, '\n')) reader->read_line(line);
  const auto counts = reader->test_counts().value_or(evidence::TestCounts{});
  if (counts.passed < 0 || counts.failed < 0 || counts.skipped < 0 || evidence::redact(text).contains('\x1b'))
    std::abort();
  return 0;
}
