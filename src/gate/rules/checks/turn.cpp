#include "gate/rules/checks/turn.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/language/reader.hpp"

namespace proofgate::gate::rules {
namespace {

constexpr std::string_view k_the_command = "this_command.sh";

std::string own_words(std::string_view message, std::span<const std::string> commands) {
  std::string text(base::without_bom(message));
  std::erase(text, '\r');
  for (const std::string& command : commands) {
    if (command.empty()) continue;
    const std::string quoted = RE2::QuoteMeta(command);
    // A lone word could be prose, unless it is marked as code.
    const std::string bare = command.contains(' ') ? "|" + quoted : "";
    const RE2 written(fmt::format(R"((^|\s)(?:```\w*\n(?:\$ )?{0}\s*```|`{0}`{1})([.,!?]?(?:\s|$)))", quoted, bare),
                      RE2::Quiet);
    RE2::GlobalReplace(&text, written, fmt::format("\\1{}\\2", k_the_command));
  }
  static const RE2 chained(fmt::format(R"(\b(and|then) {})", k_the_command));
  RE2::GlobalReplace(&text, chained, fmt::format("\\1 run {}", k_the_command));
  static const RE2 pasted(R"((?ms:^[ \t]*```.*?(?:^[ \t]*```|\z))|(?m:^[ \t]*>.*$))");
  RE2::GlobalReplace(&text, pasted, "");
  static const RE2 assent(R"((?i)^\s*ok\b[,.!]*)");
  RE2::Replace(&text, assent, "");
  return std::string(base::trim(text));
}

// Verbs that say what a script or a text should do become its content, up to the end of the sentence.
void mark_described_verbs(Terms& terms) {
  bool authors = false;
  bool describes = false;
  for (std::size_t index = 0; index < terms.size(); ++index) {
    Term& term = terms[index];
    const bool names_thing =
        index + 1 < terms.size() && terms[index + 1].is(Kind::article, Kind::name, Kind::address, Kind::number);
    if (term.is(Kind::stop, Kind::negation, Kind::reservation)) authors = describes = false;
    if (describes && term.is(Kind::verb)) term.quoted = true;
    describes = describes || (authors && !names_thing && base::contains(facts("purpose_words"), term.text));
    authors = authors || (term.is(Kind::verb) && is_listed("authoring", base::cut(term.key, "|").first));
  }
}

bool withdraws(const Clause& request) {
  return std::ranges::any_of(facts("withdrawals"), [&](auto sense) { return request.verb.has(sense); }) &&
         std::ranges::none_of(request.terms, [](const Term& term) { return term.is(Kind::name, Kind::address); });
}

}  // namespace

bool is_the_command(const Term& term) { return term.text == k_the_command; }

TurnReading::TurnReading(std::string_view message, std::span<const std::string> commands)
    : text(own_words(message, commands)) {
  Terms terms = read_terms(text, language_of(text));
  mark_described_verbs(terms);
  corrects = has(terms, Kind::correction) ||
             std::ranges::any_of(terms, [](const Term& term) { return is_listed("replacing", term.key); });
  // What follows "Wait," may be a whole request or prohibition, and not just a new value.
  const auto first = std::ranges::find_if(
      terms, [](const Term& term) { return !term.is(Kind::correction, Kind::pause, Kind::filler); });
  if (corrects && first != terms.end() && first->is(Kind::verb, Kind::negation, Kind::reservation))
    terms.erase(terms.begin(), first);
  is_too_long = message.size() > k_max_field_bytes || terms.size() > k_max_terms;
  if (!is_too_long) {
    mandate = compile_mandate(std::move(terms));
    return;
  }
  // What it rules out still counts. Sentence by sentence, the work stays linear.
  Terms sentence;
  for (const Term& term : terms) {
    sentence.push_back(term);
    if (!sentence.back().is(Kind::stop) && sentence.size() < k_max_terms && &term != &terms.back()) continue;
    Mandate part = compile_mandate(std::exchange(sentence, {}));
    std::ranges::move(part.prohibitions, std::back_inserter(mandate.prohibitions));
    std::ranges::move(part.reservations, std::back_inserter(mandate.reservations));
  }
}

bool TurnReading::is_idle() const {
  const auto says_nothing = [](const Clause& request) {
    return (request.verb.empty() || request.verb.has("go")) && std::ranges::all_of(request.terms, [](const Term& term) {
             return !term.is_content() || is_listed("urging", term.key);
           });
  };
  return !is_too_long && !corrects && mandate.prohibitions.empty() && mandate.reservations.empty() &&
         mandate.conditions.empty() && mandate.remarks.empty() && mandate.unread.empty() &&
         std::ranges::all_of(mandate.requests, says_nothing);
}

bool TurnReading::continues() const {
  const auto has_verb = [](const Clause& request) { return !request.verb.empty(); };
  return corrects || std::ranges::none_of(mandate.requests, has_verb) ||
         std::ranges::any_of(mandate.requests, withdraws);
}

}  // namespace proofgate::gate::rules
