#pragma once

#include <optional>
#include <string>
#include <string_view>

// The profile proofrunner-secrets-v1, which governs the log in a bundle and nothing else. It erases far more than
// secrets: all that follows a word such as "token:" on its line.

namespace proofgate::evidence {

// Whether the profile would leave a log record as it is.
bool is_redacted_for_bundle(std::string_view record);

// Nothing where ProofRunner's verifier might refuse the record even then: it suspects any other mention of a
// credential's name, and any escape that could hide one.
std::optional<std::string> redact_for_bundle(std::string_view record);

}  // namespace proofgate::evidence
