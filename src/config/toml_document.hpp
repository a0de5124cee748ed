#pragma once

#include "base/json.hpp"

// TOML files that are other programs', such as manifests and lockfiles.

namespace proofgate::config {

// Dates and times become text. Throws base::UsageError, which calls the file `name` and gives the line.
Json toml_as_json(std::string_view text, std::string_view name);

// The document with the other's value at each of these dotted keys, and with none where the other has none. Comments
// and order are lost. Both must be TOML.
std::string with_toml_values_of(std::string_view text, std::string_view other, const std::vector<std::string>& keys);

}  // namespace proofgate::config
