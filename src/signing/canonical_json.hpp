#pragma once

#include <string>

#include "base/json.hpp"

namespace proofgate::signing {

// The RFC 8785 form. Throws base::JsonError on text that is not UTF-8 and on numbers that are not finite.
std::string canonical_json(const Json& value);

// The SHA-256 of the canonical form, in hex.
std::string canonical_hash(const Json& value);

}  // namespace proofgate::signing
