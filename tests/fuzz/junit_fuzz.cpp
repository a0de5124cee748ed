#include "report.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace proofgate::results;
  return fuzz_report({data, size}, make_junit_reader);
}
