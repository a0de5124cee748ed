
#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

bool groups_thousands(std::string_view whole, char separator) {
  const auto groups = base::split(whole, separator);
  return !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() == 3; });
}

std::optional<Decimal> decimal_with(std::string_view text, char thousands, char point) {
  const auto [whole, fraction] = base::cut(text, std::string_view(&point, 1));
  if (whole.contains(thousands) && !groups_thousands(whole, thousands)) return std::nullopt;
  // A leading zero marks a code, in which 007 is not 7.
  if (whole.size() > 1 && whole[0] == '0') return std::nullopt;
  std::string digits(whole);
  std::erase(digits, thousands);
  return Decimal::parse(digits + "." + std::string(fraction));
}

std::optional<Term> number_term(std::string_view text, Language language) {
  const auto english = decimal_with(text, ',', '.');
  const auto german = decimal_with(text, '.', ',');
  const auto value = (language == Language::german && german) || !english ? german : english;
  if (!value) return std::nullopt;
  return Term{.kind = Kind::number, .text = std::string(text), .value = *value, .language = language};
}

// A number, or a date or a time in digits.
std::optional<Term> single_value(std::string_view text, Language language) {
  if (text.empty() || !is_digit(text[0])) return std::nullopt;
  if (auto number = number_term(text, language)) return number;
  static const RE2 date(R"(20\d\d[-/.]\d\d?[-/.]\d\d?(?:T[\d:]+)?|\d\d?\.\d\d?\.20\d\d|\d\d?:\d\d(?:-[\d:]+)?)");
  return RE2::FullMatch(text, date) ? std::optional(date_term(text, text.contains(':'))) : std::nullopt;
}

bool is_host(std::string_view lower) {
  const std::string_view host = base::cut(lower, "/").first;
  const auto dot = host.rfind('.');
  return dot != std::string_view::npos && dot > 0 && base::contains(facts("domains"), host.substr(dot + 1));
}

bool is_iban(std::string_view text) {
  return text.size() >= 15 && text.size() <= 34 && is_upper(text[0]) && is_upper(text[1]) && is_digit(text[2]) &&
         is_digit(text[3]) && std::ranges::all_of(text, [](char c) { return is_upper(c) || is_digit(c); });
}

std::optional<Term> address_term(std::string_view text) {
  const auto address = [&](const char* sort, std::string key) {
    return Term{.kind = Kind::address, .key = std::move(key), .group = sort, .text = std::string(text)};
  };
  const std::string lower = base::ascii_lower(text);
  const bool unbroken = std::ranges::all_of(text, is_identifier);
  if (lower.contains("://") || (is_host(lower) && !lower.contains('@'))) {
    const std::size_t start = lower.starts_with("https://") ? 8 : 0;
    const auto [host, path] = base::cut(text.substr(start + (lower.substr(start).starts_with("www.") ? 4 : 0)), "/");
    return address("site", base::ascii_lower(host) + (path.empty() ? "" : "/") + std::string(path));
  }
  if (const auto [user, domain] = base::cut(lower, "@");
      !user.empty() && domain.contains('.') && !is_digit(domain[0])) {
    return address("email", lower);
  }
  std::string joined(text);
  std::erase(joined, '-');
  if (is_iban(joined)) return address("account", base::ascii_lower(joined));
  if (unbroken && text.size() >= 12 && (lower.starts_with("0x") || lower.starts_with("bc1")))
    return address("wallet", lower);
  return std::nullopt;
}

// "12kg", "7pm", "3x", "12/month", "30-day", "x2".
std::optional<Terms> number_with_unit(std::string_view text, Language language) {
  if (text.size() > 1 && text[0] == 'x') {
    if (auto count = number_term(text.substr(1), language)) return Terms{*count, {.kind = Kind::unit, .key = "item"}};
  }
  const std::size_t end = text.find_first_not_of("0123456789.,:");
  if (end == 0 || end == std::string_view::npos) return std::nullopt;
  const auto value = single_value(text.substr(0, end), language);
  if (!value) return std::nullopt;
  Terms terms{*value};
  const auto [unit, period] = base::cut(text.substr(text[end] == '-' ? end + 1 : end), "/");
  if (!unit.empty()) terms.push_back(word_term(unit, language));
  if (!period.empty()) append(terms, {{.kind = Kind::per, .text = "/"}, word_term(period, language)});
  const bool known =
      terms.size() > 1 && terms.back().is(Kind::unit, Kind::scale, Kind::clock, Kind::currency, Kind::asset);
  return known ? std::optional(terms) : std::nullopt;
}

}  // namespace

Term date_term(std::string_view text, bool is_time) {
  return {.kind = Kind::date, .key = lower_case(text), .group = is_time ? "time" : "", .text = std::string(text)};
}

Term name_term(std::string_view text, Language language) {
  Term name{.kind = Kind::name, .text = std::string(text), .language = language};
  while (text.size() > 2 && text.starts_with("./") && text[2] != '/') text.remove_prefix(2);
  while (text.size() > 1 && text.ends_with('/')) text.remove_suffix(1);
  if (text.size() > 2 && text[0] == 'v' && is_digit(text[1]) && text.contains('.')) text.remove_prefix(1);
  name.key = text;
  return name;
}

Terms digit_terms(std::string_view text, Language language) {
  if (auto value = single_value(text, language)) return {*value};
  const auto [first, second] = base::cut(text, "-");
  const auto start = number_term(first, language);
  const auto end = number_term(second, language);
  // Two longer groups are an account number.
  if (start && end && start->value < end->value && first.size() <= 3 && second.size() <= 5) {
    return {*start, {.kind = Kind::role, .key = "to", .text = "-"}, *end};
  }
  return {name_term(text, language)};
}

Terms compound_terms(std::string_view text, Language language) {
  if (auto address = address_term(text)) return {*address};
  if (auto date = single_value(text, language)) return {*date};
  if (auto terms = number_with_unit(text, language)) return *terms;
  std::string phrase = lower_case(text);
  std::ranges::replace_if(phrase, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
  if (auto known = known_term(phrase, text, language)) return {*known};
  return {name_term(text, language)};
}

bool path_within(std::string_view inner, std::string_view outer) {
  if (outer.empty()) return false;
  return inner == outer || (inner.starts_with(outer) && (outer.ends_with('/') || inner[outer.size()] == '/'));
}

}  // namespace proofgate::gate::rules
