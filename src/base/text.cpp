#include "base/text.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <utf8proc.h>

#include <array>

namespace proofgate::base {
namespace {

// How many UTF-16 code units the character that starts with this byte takes; 0 inside a character.
std::size_t units_started_by(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if ((value & 0xC0) == 0x80) return 0;
  return value >= 0xF0 ? 2 : 1;
}

bool steers_terminal(utf8proc_int32_t point) {
  if (point == '\t' || point == '\n') return false;
  return point < 0x20 || (point >= 0x7F && point < 0xA0) || (point >= 0x202A && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

std::size_t escape_sequence_length(std::string_view text) {
  static const RE2 sequence(R"(\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)|[ -/]*[0-~])?)",
                            RE2::Latin1);
  re2::StringPiece rest(text);
  RE2::Consume(&rest, sequence);
  return text.size() - rest.size();
}

std::string escaped_as(fmt::format_string<int> form, std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text)
    escaped += special.contains(letter) ? fmt::format(form, int{letter}) : std::string{letter};
  return escaped;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view k_space = " \t\r\n\f\v";
  const auto first = text.find_first_not_of(k_space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(k_space) - first + 1);
}

std::string_view without_bom(std::string_view text) { return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text; }

std::string ascii_lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> result;
  for (const std::string_view piece : split(without_bom(text), '\n')) {
    if (const auto line = trim(piece); !line.empty()) result.push_back(line);
  }
  return result;
}

std::pair<std::string_view, std::string_view> cut(std::string_view text, std::string_view separator) {
  const auto at = text.find(separator);
  if (at == std::string_view::npos) return {text, {}};
  return {text.substr(0, at), text.substr(at + separator.size())};
}

std::string printable(std::string_view bytes) {
  std::string result;
  result.reserve(bytes.size());
  while (!bytes.empty()) {
    utf8proc_int32_t point = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                         static_cast<utf8proc_ssize_t>(bytes.size()), &point);
    if (length < 0) {
      result += "\uFFFD";
      bytes.remove_prefix(1);
    } else if (point == 0x1B) {
      bytes.remove_prefix(escape_sequence_length(bytes));
    } else {
      if (!steers_terminal(point)) result += bytes.substr(0, length);
      bytes.remove_prefix(length);
    }
  }
  return result;
}

std::size_t utf16_length(std::string_view text) {
  std::size_t units = 0;
  for (const char byte : text) units += units_started_by(byte);
  return units;
}

std::string_view head(std::string_view text, std::size_t max_units) {
  std::size_t units = 0;
  for (std::size_t index = 0; index < text.size(); ++index) {
    units += units_started_by(text[index]);
    if (units > max_units) return text.substr(0, index);
  }
  return text;
}

std::string_view tail(std::string_view text, std::size_t max_units) {
  std::size_t units = 0;
  std::size_t start = text.size();
  for (std::size_t index = text.size(); index-- > 0;) {
    const auto started = units_started_by(text[index]);
    units += started;
    if (units > max_units) break;
    if (started > 0) start = index;
  }
  return text.substr(start);
}

std::string shortened(std::string_view text, std::size_t max_units) {
  const std::string_view kept = head(text, max_units);
  return printable(kept) + (kept.size() < text.size() ? "…" : "");
}

std::string percent_escaped(std::string_view text, std::string_view special) {
  return escaped_as("%{:02X}", text, special);
}

std::string markup_escaped(std::string_view text, std::string_view special) {
  return escaped_as("&#{};", text, special);
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array k_units{"B", "KiB", "MiB", "GiB", "TiB"};
  auto value = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; value >= 1024 && unit + 1 < k_units.size(); ++unit) value /= 1024;
  return fmt::format("{:.{}g} {}", value, value < 999.5 ? 3 : 4, k_units[unit]);
}

}  // namespace proofgate::base
