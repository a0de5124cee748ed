#include "evidence/bundle_redaction.hpp"

#include <re2/re2.h>

#include <array>

#include "base/json.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::evidence {
namespace {

const std::string& profile_words() {
  static const std::string words =
      "(?i:passw(?:or)?d|pwd|(?:access|refresh|session|id)?token|(?:client)?secret|credentials?|auth(?:orization)?|"
      "cookie|(?:api|private|ssh|signing)[_-]?key|(?:aws)?(?:secret)?access[_-]?key(?:[_-]?id)?|database[_-]?url|"
      "connection[_-]?string)";
  return words;
}

std::string profile_name() { return "(?:[A-Za-z0-9]+[_-])*" + profile_words(); }

bool has_credential_member(const Json& value) {
  static const RE2 name(profile_name(), RE2::Latin1);
  if (!value.is_structured()) return false;
  const auto is_named = [](const auto& member) { return RE2::FullMatch(member.first, name); };
  return std::ranges::any_of(base::members(value), is_named) ||
         std::any_of(value.begin(), value.end(), has_credential_member);
}

// The values of names: after `=` or `:`, or after an option. One that is redacted already stays.
std::string with_profile_values_redacted(std::string_view text) {
  static const RE2 lead(
      R"((?:^|[^\w-])(?:-{0,2})" + profile_name() + R"(["']?[ \t]*[=:]|--?)" + profile_name() + R"([ \t]))",
      RE2::Latin1);
  static const RE2 done(R"([ \t]*(?:(?:Bearer )?\[REDACTED\](?:[\s,;}\]]|$)|\r?\n|$))", RE2::Latin1);
  static const RE2 value(R"([ \t]*(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')([\s,;}\]]|$)|[^\n]*)", RE2::Latin1);
  std::string result;
  std::array<re2::StringPiece, 2> found;
  std::size_t at = 0;
  while (lead.Match(text, at, text.size(), RE2::UNANCHORED, found.data(), 1)) {
    const std::size_t start = found[0].end() - text.data();
    result += text.substr(at, start - at);
    at = start;
    if (done.Match(text, at, text.size(), RE2::ANCHOR_START, nullptr, 0)) continue;
    value.Match(text, at, text.size(), RE2::ANCHOR_START, found.data(), 2);
    result += "[REDACTED]";
    at += found[0].size() - found[1].size();
  }
  return result.append(text.substr(at));
}

std::string with_profile_applied(std::string_view record) {
  static const RE2 header(R"((?i)\b(authorization:)[ \t]*(?:basic|bearer|digest|token)[ \t]+\S+)", RE2::Latin1);
  static const RE2 bearer(R"((?i)\bbearer[ \t]+[\w.~+/=-]+)", RE2::Latin1);
  std::string text(record);
  RE2::GlobalReplace(&text, header, R"(\1[REDACTED])");
  RE2::GlobalReplace(&text, bearer, "Bearer [REDACTED]");
  redact_listed_shapes(text);
  return with_profile_values_redacted(text);
}

bool might_be_refused(std::string text) {
  static const RE2 accepted(profile_words() + R"([=:]\[REDACTED\](\n|$)|//\[REDACTED\]@)", RE2::Latin1);
  static const RE2 suspect("(?:^|[^A-Za-z0-9])" + profile_words() + "(?:[^A-Za-z0-9]|$)|" +
                               R"((?i:\bbearer\b|private key|%[0-9a-f]{2}|\\u[0-9a-f{]|\\x[0-9a-f]{2}|&#)|//[^\s/]*@)",
                           RE2::Latin1);
  RE2::GlobalReplace(&text, accepted, "\n");
  return RE2::PartialMatch(text, suspect);
}

}  // namespace

bool is_redacted_for_bundle(std::string_view record) {
  return with_profile_applied(record) == record && !has_credential_member(base::json_or_null(record));
}

std::optional<std::string> redact_for_bundle(std::string_view record) {
  std::string text = with_profile_applied(record);
  if (might_be_refused(text) || !is_redacted_for_bundle(text)) return std::nullopt;
  return text;
}

}  // namespace proofgate::evidence
