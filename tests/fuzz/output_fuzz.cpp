#include "base/text.hpp"
#include "ecosystems/output_reader.hpp"
#include "evidence/bundle_redaction.hpp"
#include "evidence/redaction.hpp"
#include "results/text_reader.hpp"

// Whatever a script prints, the counts are sane, the log holds no escape character, and what we bundle we accept.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate;
  const std::string text = base::printable({data, size});
  evidence::Observations observations;
  const auto findings = ecosystems::make_output_reader(observations);
  results::TextReader reader;
  for (const std::string_view line : base::split(text, '\n')) {
    findings->read_line(line);
    reader.read_line(line);
  }
  results::Collection collection;
  reader.finish(collection);
  collection.describe(observations);
  const auto counts = observations.tests.value_or(evidence::TestCounts{});
  const std::string log = evidence::redact(text);
  if (counts.passed < 0 || counts.failed < 0 || counts.skipped < 0 || log.contains('\x1b')) std::abort();
  if (const auto bundled = evidence::redact_for_bundle(log); bundled && !evidence::is_redacted_for_bundle(*bundled))
    std::abort();
  return 0;
}
