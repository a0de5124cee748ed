#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace proofgate::base {

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string ascii_lower(std::string_view text);

// Every piece, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
// The trimmed lines that are not blank.
std::vector<std::string_view> lines(std::string_view text);
// The text before and after the first separator; all of it and nothing when there is none.
std::pair<std::string_view, std::string_view> cut(std::string_view text, std::string_view separator);

// Valid UTF-8 that is safe on a terminal: no escape sequences, no direction overrides, and no control characters
// but tab and line feed. Bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view bytes);

// Lengths are in UTF-16 code units, as JavaScript counts them. Cuts fall between characters.
std::size_t utf16_length(std::string_view text);
std::string_view head(std::string_view text, std::size_t max_units);
std::string_view tail(std::string_view text, std::size_t max_units);
// Its head, made printable, with an ellipsis where there was more.
std::string shortened(std::string_view text, std::size_t max_units);

// Each of the `special` ASCII characters as "%2C", and as "&#60;".
std::string percent_escaped(std::string_view text, std::string_view special);
std::string markup_escaped(std::string_view text, std::string_view special);

std::string format_bytes(std::uint64_t bytes);

// The whole text as a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return value;
}

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

}  // namespace proofgate::base
