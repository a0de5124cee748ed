#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace proofgate {
using Json = nlohmann::json;
}

namespace proofgate::base {

class JsonError : public UsageError {
 public:
  using UsageError::UsageError;
};

constexpr std::size_t k_max_json_depth = 64;

enum class RepeatedNames { refuse, last_wins };

// Throws JsonError on bad syntax, bad UTF-8, an unpaired surrogate or nesting past k_max_json_depth.
// Skips a byte order mark.
Json parse_json(std::string_view text, RepeatedNames repeated = RepeatedNames::refuse);

// Null for what parse_json refuses.
Json json_or_null(std::string_view text);

// Compact unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
std::string dump_json(const Json& value, int indent = -1);

// Null when `value` is no object or lacks the member, so that look-ups in untrusted JSON can be chained.
const Json& member(const Json& value, std::string_view name);
std::optional<std::string> string_member(const Json& value, std::string_view name);
// The members of an object; none for any other value.
const Json::object_t& members(const Json& value);
// The strings in an array; none for any other value.
std::vector<std::string> strings_in(const Json& value);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace proofgate::base
