#pragma once

#include <span>

#include "ecosystems/javascript/tests/js_tokens.hpp"

namespace proofgate::ecosystems::javascript {

using Tokens = std::span<const JsToken>;

std::string_view text_of(Tokens tokens);
std::vector<Tokens> split_statements(Tokens block);
// Without `await`, `async` and `export`.
Tokens without_prefix_words(Tokens statement);
// Empty for a statement that is no plain declaration. An entry of a snapshot file declares its key.
Tokens declared_names(Tokens statement);

// Whether it assigns to something that it does not declare.
bool has_assignment(Tokens statement);
// The statements that only assert, at any depth, in their order. It may be one itself.
std::vector<Tokens> assertions_in(Tokens statement);

}  // namespace proofgate::ecosystems::javascript
