#include "evidence/redaction.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

namespace proofgate::evidence {
namespace {

constexpr std::string_view k_redacted = "[REDACTED]";

// A superset of all that the rules below match. Most output stops here, before those rules are even compiled.
bool may_hold_secret(std::string_view text) {
  static const RE2 hint(
      "(?i:passw|passphrase|pwd|token|secret|key|credential|auth|cookie|bearer)|_PASS|gh[pousr]_|github_pat_|sk-|"
      "k_live_|k_test_|glpat-|npm_|pypi-|hf_|xox|A[KS]IA|AIza|eyJ|//[^/ ]*@",
      RE2::Latin1);
  return RE2::PartialMatch(text, hint);
}

void redact_other_shapes(std::string& text) {
  static const RE2 token(R"(\b(?:eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}|[rs]k_(?:live|test)_[A-Za-z0-9]{16,}|)"
                         R"(pypi-AgE[\w-]{40,}|hf_[A-Za-z0-9]{30,}|AIza[\w-]{35,}))",
                         RE2::Latin1);
  RE2::GlobalReplace(&text, token, "[REDACTED]");
}

// Whether a machine made it up, and no person: it has a long run of letters and digits, with a digit in it.
bool looks_generated(std::string_view value) {
  static const RE2 run("([A-Za-z0-9]{12,})", RE2::Latin1);
  re2::StringPiece rest(value);
  re2::StringPiece found;
  while (RE2::FindAndConsume(&rest, run, &found)) {
    if (std::ranges::any_of(found, [](char letter) { return letter >= '0' && letter <= '9'; })) return true;
  }
  return false;
}

// What stands before a value, which decides how much the value must look like a secret.
enum class Lead {
  // NAME=value, --name value, or a scheme in an Authorization header: any value is one.
  setting,
  // password: value. A value that stands alone is one, and the start of a sentence is none.
  secret_label,
  // token: value. These words have other meanings, so only a generated value is one.
  ambiguous_label,
};

// Matches from a credential's name to the start of its value. Its groups tell the kinds of lead apart.
const RE2& credential_lead() {
  static const std::string secret =
      "(?:(?i:passw(?:or)?d|passphrase|secret(?:[_-]?key(?:[_-]?base)?)?|(?:api|private|ssh|signing|access)[_-]?key"
      "(?:[_-]?id)?)|_(?:PWD|PASS|TOKEN)|-(?:Token|TOKEN))";
  static const std::string ambiguous =
      R"((?:(?i:token|credentials?|cookie|authorization)|(?:\b|_)(?i:auth)|\bpwd|_KEY))";
  static const std::string name = "(?:" + secret + "|" + ambiguous + ")";
  static const std::string quote = R"((?:\\?["'])?)";
  static const std::string label = quote + R"([ \t]*(?::|=>?)[ \t]*)";
  static const std::string scheme = R"((?i:basic|bearer|digest|token)[ \t]+)";
  static const std::string header = "A(?i:uthorization)" + label + quote + scheme;
  static const std::string option = R"((?:^|[\s"'])--?(?:[A-Za-z0-9]+[_-])*)" + name + R"([ \t]+)";
  static const RE2 pattern(fmt::format(R"(({}|{}=|{})|(authorization{}{}{}|{}{})|{}{}|\b(?i:bearer)[ \t]+)", header,
                                       name, option, label, quote, scheme, secret, label, ambiguous, label),
                           RE2::Latin1);
  return pattern;
}

struct CredentialValue {
  // Without its quotes.
  std::string_view text;
  bool is_quoted;
};

CredentialValue value_at(std::string_view rest, Lead lead) {
  // A quote that is never closed takes the line, so that no text is searched twice.
  static const RE2 quoted(R"re(\\"((?:[^"\\\n]|\\[^"\n])*)|"((?:[^"\\\n]|\\.)*)|'([^'\n]*))re", RE2::Latin1);
  static const RE2 shell_word(R"re((?:[^\s"'`\\]|\\[^\s"'])*)re", RE2::Latin1);
  static const RE2 plain_word(R"([^\s"'`\\,}]*)", RE2::Latin1);
  // As in `grep "password=" FILE`.
  static const RE2 closing_quote(R"(^\\?["'][\s,)])", RE2::Latin1);
  std::array<re2::StringPiece, 4> found;
  if (!RE2::PartialMatch(rest, closing_quote) &&
      quoted.Match(rest, 0, rest.size(), RE2::ANCHOR_START, found.data(), found.size())) {
    const auto& inner = *std::find_if(found.begin() + 1, found.end(), [](auto each) { return each.data() != nullptr; });
    return {{inner.data(), inner.size()}, true};
  }
  (lead == Lead::setting ? shell_word : plain_word).Match(rest, 0, rest.size(), RE2::ANCHOR_START, found.data(), 1);
  const std::string_view word = rest.substr(0, found[0].size());
  // What ends a command is no part of its last word.
  return {word.substr(0, word.find_last_not_of(";,)") + 1), false};
}

// A variable, another option, an operator or a constant of the language stands where a secret could.
bool is_placeholder(const CredentialValue& value) {
  static const RE2 variable(R"(|\$\{?[A-Z_][A-Z0-9_]*\}?|\$\{\{[\w. ]*\}\}|\[REDACTED\])", RE2::Latin1);
  static const RE2 syntax(R"(--?[a-z][a-z-]*|(?:[=>]|\$\(|\$\{\{).*|[{\[(<|&]+|true|false|null|undefined|None)",
                          RE2::Latin1);
  return RE2::FullMatch(value.text, variable) || (!value.is_quoted && RE2::FullMatch(value.text, syntax));
}

bool is_secret(const CredentialValue& value, Lead lead, std::string_view after) {
  static const RE2 more_words(R"(^[ \t]+[A-Za-z0-9])", RE2::Latin1);
  if (is_placeholder(value)) return false;
  if (lead == Lead::setting || looks_generated(value.text)) return true;
  return lead == Lead::secret_label && (value.is_quoted || !RE2::PartialMatch(after, more_words));
}

std::string redact_named_values(std::string_view text) {
  std::string result;
  std::array<re2::StringPiece, 3> found;
  std::size_t copied = 0;
  std::size_t at = 0;
  // The end of the last value that was kept. A label inside it is not looked at again, which keeps the time linear.
  std::size_t examined = 0;
  while (credential_lead().Match(text, at, text.size(), RE2::UNANCHORED, found.data(), found.size())) {
    at = found[0].end() - text.data();
    const Lead label = found[2].empty() ? Lead::ambiguous_label : Lead::secret_label;
    const Lead lead = found[1].empty() ? label : Lead::setting;
    if (lead != Lead::setting && at < examined) continue;
    const CredentialValue value = value_at(text.substr(at), lead);
    const std::size_t start = value.text.data() - text.data();
    const std::size_t end = start + value.text.size();
    if (is_secret(value, lead, text.substr(end))) {
      result.append(text.substr(copied, start - copied)).append(k_redacted);
      at = copied = end;
    } else if (lead == Lead::setting) {
      // An option in the value's place may be a credential's itself.
      at = value.text.starts_with('-') ? start - 1 : end;
    } else {
      examined = end;
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace

void redact_listed_shapes(std::string& text) {
  static const RE2 token(R"(\b(?:(?:gh[pousr]_|github_pat_)\w{20,}|(?:sk|glpat)-[\w-]{20,}|npm_[A-Za-z0-9]{20,}\b|)"
                         R"(xox[baprs]-[A-Za-z0-9-]{10,}|A[KS]IA[A-Z0-9]{16}\b))",
                         RE2::Latin1);
  static const RE2 url_user(R"(//[^\s/:@]*:[^\s/]+@)", RE2::Latin1);
  RE2::GlobalReplace(&text, token, "[REDACTED]");
  RE2::GlobalReplace(&text, url_user, "//[REDACTED]@");
}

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
  redact_listed_shapes(text);
  redact_other_shapes(text);
  return redact_named_values(text);
}

std::string redact(std::string_view text) { return Redactor().redact(text); }

}  // namespace proofgate::evidence
