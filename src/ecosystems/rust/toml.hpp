#pragma once

#include "base/files.hpp"
#include "base/json.hpp"

namespace proofgate::ecosystems::rust {

// Null where a table on the way lacks the key.
const Json& value_at(const Json& document, std::initializer_list<std::string_view> keys);

// With the inline tables of TOML 1.1, which Cargo reads. Throws base::UsageError.
Json read_toml(std::string_view text, std::string_view name);
// Null for a missing file.
Json read_toml_file(const fs::path& file);

// A key as it stands in the name of one of Cargo's variables.
std::string variable_word(std::string key);

// One line for each key of the object.
std::string toml_text(const Json& document);

}  // namespace proofgate::ecosystems::rust
