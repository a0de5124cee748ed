#pragma once

#include <cstdint>
#include <span>

#include "ecosystems/javascript/tests/js_tokens.hpp"

namespace proofgate::ecosystems::javascript {

// Where a file writes to what all tests in its process share, under whatever name it has bound that.
struct Tampering {
  // A test runner, an assertion library, or the test that is running.
  std::int64_t with_runner = 0;
  // The project's own modules and the language's, unless it puts them back. And hooks in a file that has no tests.
  std::int64_t with_surroundings = 0;
};

Tampering find_tampering(std::span<const JsToken> tokens);

// Whether that token is the `=` of an assignment or a declaration.
bool is_assignment_sign(std::span<const JsToken> tokens, std::size_t at);

}  // namespace proofgate::ecosystems::javascript
