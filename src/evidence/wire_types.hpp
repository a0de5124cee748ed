#pragma once

#include <string>

#include "base/json_reader.hpp"

namespace proofgate::evidence {

// The scalar types of the wire contract. Each reader returns the text as written, or throws base::JsonError.
std::string read_uuid(const base::JsonReader& json);
std::string read_time(const base::JsonReader& json);
std::string read_sha256(const base::JsonReader& json);
std::string read_commit(const base::JsonReader& json);
std::string read_digest(const base::JsonReader& json);
std::string read_signature(const base::JsonReader& json);
std::string read_slug(const base::JsonReader& json);

bool is_commit(std::string_view text);
// Exactly https://github.com/OWNER/NAME.
bool is_github_url(std::string_view text);
// OWNER/NAME of such a URL. Any other stays as it is.
std::string_view repository_name(std::string_view url);

}  // namespace proofgate::evidence
