#include "evidence/redaction.hpp"

#include <re2/re2.h>

#include <array>

#include "base/text.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::string_view k_redacted = "[REDACTED]";

// A superset of all that the rules below match. Most output stops here, before those rules are even compiled.
bool may_hold_secret(std::string_view text) {
  static const RE2 hint(
      "(?i:passw|pwd|token|secret|key|credential|auth|cookie|database|connection|bearer)|gh[pousr]_|github_pat_|sk-|"
      "glpat-|npm_|xox|A[KS]IA|//[^/ ]*@",
      RE2::Latin1);
  return RE2::PartialMatch(text, hint);
}

void redact_known_shapes(std::string& text) {
  static const RE2 header(R"((?i)\b(authorization:[ \t]*)(?:basic|bearer|digest|token)[ \t]+\S+)", RE2::Latin1);
  static const RE2 token(R"(\b(?:(?:gh[pousr]_|github_pat_)\w{20,}|(?:sk|glpat)-[\w-]{20,}|npm_[A-Za-z0-9]{20,}\b|)"
                         R"(xox[baprs]-[A-Za-z0-9-]{10,}|A[KS]IA[A-Z0-9]{16}\b))",
                         RE2::Latin1);
  static const RE2 bearer(R"((?i)\bbearer[ \t]+[\w.~+/=-]+)", RE2::Latin1);
  static const RE2 url_user(R"(//[^\s/:@]*:[^\s/]+@)", RE2::Latin1);
  RE2::GlobalReplace(&text, header, R"(\1[REDACTED])");
  RE2::GlobalReplace(&text, bearer, "Bearer [REDACTED]");
  RE2::GlobalReplace(&text, token, "[REDACTED]");
  RE2::GlobalReplace(&text, url_user, "//[REDACTED]@");
}

// Matches from a credential's name to the start of its value.
const RE2& credential_name() {
  static const std::string words =
      "(?i:passw(?:or)?d|pwd|(?:access|refresh|session|id)?token|(?:client)?secret|credentials?|auth(?:orization)?|"
      "cookie|(?:api|private|ssh|signing|(?:aws)?(?:secret)?access)[_-]?key(?:[_-]?id)?|database[_-]?url|"
      "connection[_-]?string)";
  static const std::string camel_case = "[a-z0-9](?:Token|Secret|Password|ApiKey|PrivateKey|AccessKey|Credentials?)";
  static const RE2 pattern(R"((?:(?:^|[^A-Za-z0-9]))" + words + "|" + camel_case + R"()\\?["']?[ \t]*[=:]|)" +
                               R"((?:^|[^\w-])--?(?:[A-Za-z0-9]+[_-])*)" + words + R"([ \t])",
                           RE2::Latin1);
  return pattern;
}

std::string redact_named_values(std::string_view text) {
  static const RE2 done(R"([ \t]*(?:(?:Bearer )?\[REDACTED\](?:[\s,;}\]]|$)|\r?\n|$))", RE2::Latin1);
  // A quoted value ends at its quote. Any other, doubtful ones included, takes the rest of the line.
  static const RE2 value(R"([ \t]*(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')([\s,;}\]]|$)|[^\n]*)", RE2::Latin1);
  std::string result;
  std::array<re2::StringPiece, 2> found;
  std::size_t at = 0;
  while (credential_name().Match(text, at, text.size(), RE2::UNANCHORED, found.data(), 1)) {
    const std::size_t start = found[0].end() - text.data();
    result += text.substr(at, start - at);
    at = start;
    if (done.Match(text, at, text.size(), RE2::ANCHOR_START, nullptr, 0)) continue;
    value.Match(text, at, text.size(), RE2::ANCHOR_START, found.data(), 2);
    result += k_redacted;
    at += found[0].size() - found[1].size();
  }
  return result.append(text.substr(at));
}

}  // namespace

std::string Redactor::without_private_keys(std::string_view text) {
  static const RE2 begin("-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----", RE2::Latin1);
  static const RE2 end("-----END [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----", RE2::Latin1);
  std::string result;
  re2::StringPiece marker;
  while ((in_private_key_ ? end : begin).Match(text, 0, text.size(), RE2::UNANCHORED, &marker, 1)) {
    if (!in_private_key_) result.append(text.substr(0, marker.data() - text.data())).append(k_redacted);
    text.remove_prefix(marker.end() - text.data());
    in_private_key_ = !in_private_key_;
  }
  return in_private_key_ ? result : result.append(text);
}

std::string Redactor::redact(std::string_view lines) {
  if (!in_private_key_ && !may_hold_secret(lines)) return std::string(lines);
  std::string text = without_private_keys(lines);
  redact_known_shapes(text);
  return redact_named_values(text);
}

std::string redact(std::string_view text) { return Redactor().redact(text); }

}  // namespace proofgate::evidence
