#include "report.hpp"
#include "results/go_test_reader.hpp"

namespace proofgate::results {
namespace {

class GoTestOutput final : public LineReportReader {
 public:
  explicit GoTestOutput(Sink sink)
      : reader_(make_go_test_reader(std::move(sink), [](const std::string& package, std::string_view /*test*/) {
          return std::optional(package);
        })) {}

  void read_line(std::string_view line) override { reader_->read_line(evidence::Stream::output, line); }

 private:
  void finish_lines() override { reader_->finish(); }

  std::unique_ptr<PrintedResultsReader> reader_;
};

}  // namespace
}  // namespace proofgate::results

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate::results;
  return fuzz_report({data, size}, [](Sink sink) { return std::make_unique<GoTestOutput>(std::move(sink)); });
}
