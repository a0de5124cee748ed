#pragma once

#include "base/json.hpp"

namespace proofgate::base {

// The last document of a YAML file.
// Plain scalars become null, booleans and whole numbers; all else is text. Throws JsonError.
Json parse_yaml(std::string_view text);

}  // namespace proofgate::base
