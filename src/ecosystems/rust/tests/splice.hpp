#pragma once

#include <string>

namespace proofgate::ecosystems::rust {

// The source with the other's inline tests and doc tests in place of its own. Those of an item that it lacks are lost.
std::string with_tests_of(std::string_view source, std::string_view other);

}  // namespace proofgate::ecosystems::rust
