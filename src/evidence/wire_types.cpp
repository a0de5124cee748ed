#include "evidence/wire_types.hpp"

#include <chrono>

namespace proofgate::evidence {
namespace {

bool is_lower_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::string read_hex(const base::JsonReader& json, std::string_view prefix, std::size_t digits) {
  std::string text = json.text();
  if (!text.starts_with(prefix) || !is_lower_hex(std::string_view(text).substr(prefix.size()), digits)) {
    json.fail(fmt::format("must be {}{} lower-case hex digits", prefix, digits));
  }
  return text;
}

}  // namespace

std::string read_uuid(const base::JsonReader& json) {
  static const RE2 pattern("[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}");
  return json.matching(pattern, "a UUID");
}

std::string read_time(const base::JsonReader& json) {
  static const RE2 pattern(R"(\d{4}-\d\d-\d\dT(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d))");
  std::string text = json.text();
  // Capturing groups would make the match several times slower.
  const auto number = [&](std::size_t start, std::size_t digits) { return std::stoi(text.substr(start, digits)); };
  if (!RE2::FullMatch(text, pattern) || !(std::chrono::year(number(0, 4)) / number(5, 2) / number(8, 2)).ok()) {
    json.fail("must be a time such as 2026-01-02T03:04:05.678Z");
  }
  return text;
}

std::string read_sha256(const base::JsonReader& json) { return read_hex(json, "", 64); }

std::string read_commit(const base::JsonReader& json) { return read_hex(json, "", 40); }

std::string read_digest(const base::JsonReader& json) { return read_hex(json, "sha256:", 64); }

std::string read_signature(const base::JsonReader& json) {
  static const RE2 pattern("[A-Za-z0-9+/]{86}==");
  return json.matching(pattern, "64 bytes in base64");
}

std::string read_slug(const base::JsonReader& json) {
  static const RE2 pattern("[a-z][a-z0-9._-]{0,63}");
  return json.matching(pattern, "a lower-case letter, then up to 63 of a-z 0-9 . _ -");
}

bool is_commit(std::string_view text) { return is_lower_hex(text, 40); }

bool is_github_url(std::string_view text) {
  static const RE2 pattern(R"(https://github\.com(?:/(?:[\w.-]{3,}|[\w-][\w.-]?|\.[\w-])){2})");
  return RE2::FullMatch(text, pattern) && !text.ends_with(".git");
}

std::string_view repository_name(std::string_view url) {
  constexpr std::string_view k_github = "https://github.com/";
  return url.starts_with(k_github) ? url.substr(k_github.size()) : url;
}

}  // namespace proofgate::evidence
