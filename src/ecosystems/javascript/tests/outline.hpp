#pragma once

#include <span>

#include "ecosystems/javascript/tests/js_tokens.hpp"
#include "evidence/test_suite.hpp"

namespace proofgate::ecosystems::javascript {

// Each statement of the file, and of its `describe` blocks, becomes a part. A part's hash covers the statement, the
// declarations of the names that it uses, and all that runs around it, such as hooks and mocks. So a new test, group,
// import or declaration leaves the old parts as they were, as does an assertion that is added to a test or a step at
// its end, and any other change does not.
evidence::TestOutline outline_tests(std::string code);

// Whether the tokens start like `it("…"` or `describe.each(`.
bool starts_with_test(std::span<const JsToken> tokens);

}  // namespace proofgate::ecosystems::javascript
