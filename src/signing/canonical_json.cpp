#include "signing/canonical_json.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::signing {
namespace {

// ECMAScript's Number::toString: the shortest digits that read back the same, laid out by size.
std::string ecmascript_number(double number) {
  if (!std::isfinite(number)) throw base::JsonError("JSON cannot hold an infinite number");
  if (number == 0) return "0";
  if (number < 0) return "-" + ecmascript_number(-number);

  std::array<char, 32> buffer{};
  const char* end = std::to_chars(buffer.begin(), buffer.end(), number, std::chars_format::scientific).ptr;
  const auto [mantissa, exponent_text] = base::cut({buffer.data(), end}, "e");
  const int magnitude = base::parse_number<int>(exponent_text.substr(1)).value();
  const int point = (exponent_text.front() == '-' ? -magnitude : magnitude) + 1;
  if (point > 21 || point <= -6) return fmt::format("{}e{:+}", mantissa, point - 1);

  std::string digits(mantissa);
  std::erase(digits, '.');
  const int count = static_cast<int>(digits.size());
  if (point <= 0) return "0." + std::string(-point, '0') + digits;
  return count <= point ? digits.append(point - count, '0') : digits.insert(point, ".");
}

std::size_t character_length(std::string_view text) {
  utf8proc_int32_t point = 0;
  const auto length = utf8proc_iterate(base::unsigned_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &point);
  if (length < 0) throw base::JsonError("JSON text is not valid UTF-8");
  return length;
}

void write_string(std::string_view text, std::string& out) {
  constexpr std::string_view k_escaped = "\"\\\b\t\n\f\r";
  constexpr std::string_view k_escape_letters = "\"\\btnfr";
  out += '"';
  const auto is_plain = [](unsigned char byte) { return byte >= 0x20 && byte < 0x80 && byte != '"' && byte != '\\'; };
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    const std::size_t length = byte < 0x80 ? std::max<std::size_t>(plain, 1) : character_length(text);
    if (plain > 0 || byte >= 0x80) {
      out += text.substr(0, length);
    } else if (const auto index = k_escaped.find(text.front()); index != std::string_view::npos) {
      out += {'\\', k_escape_letters[index]};
    } else {
      out += fmt::format("\\u{:04x}", byte);
    }
    text.remove_prefix(length);
  }
  out += '"';
}

// UTF-8 byte order is UTF-16 order, except that U+E000 to U+FFFF (lead bytes EE and EF) follow the astral planes.
bool utf16_less(std::string_view left, std::string_view right) {
  const auto rank = [](char byte) {
    const int value = static_cast<unsigned char>(byte);
    return value == 0xEE || value == 0xEF ? value + 0x100 : value;
  };
  return std::ranges::lexicographical_compare(left, right, {}, rank, rank);
}

void write_value(const Json& value, std::string& out);

void write_object(const Json::object_t& object, std::string& out) {
  std::vector<const Json::object_t::value_type*> sorted;
  sorted.reserve(object.size());
  for (const auto& entry : object) sorted.push_back(&entry);
  std::ranges::sort(sorted, [](const auto* left, const auto* right) { return utf16_less(left->first, right->first); });
  out += '{';
  for (const auto* entry : sorted) {
    if (entry != sorted.front()) out += ',';
    write_string(entry->first, out);
    out += ':';
    write_value(entry->second, out);
  }
  out += '}';
}

void write_value(const Json& value, std::string& out) {
  if (value.is_object()) {
    write_object(base::members(value), out);
  } else if (value.is_array()) {
    out += '[';
    for (const Json& item : value) {
      if (&item != &value.front()) out += ',';
      write_value(item, out);
    }
    out += ']';
  } else if (value.is_string()) {
    write_string(value.get_ref<const std::string&>(), out);
  } else if (value.is_number()) {
    out += ecmascript_number(value.get<double>());
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else {
    out += "null";
  }
}

}  // namespace

std::string canonical_json(const Json& value) {
  std::string out;
  write_value(value, out);
  return out;
}

std::string canonical_hash(const Json& value) { return base::sha256_hex(canonical_json(value)); }

}  // namespace proofgate::signing
