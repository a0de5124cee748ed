#include "ecosystems/rust/tests/outline.hpp"
#include "ecosystems/rust/tests/splice.hpp"

// Any text has an outline and can take another's tests, and one that takes its own stays as it is.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  namespace rust = proofgate::ecosystems::rust;
  const std::string_view text(data, size);
  if (rust::test_code(rust::read_items(text)).outline.parts.empty() || rust::with_tests_of(text, text) != text)
    std::abort();
  rust::with_tests_of(text.substr(0, size / 2), text);
  rust::with_tests_of(text, text.substr(size / 2));
  return 0;
}
