#include "report.hpp"
#include "results/tap_reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate::results;
  return fuzz_report({data, size}, [](Sink sink) { return std::make_unique<TapReader>(std::move(sink)); });
}
