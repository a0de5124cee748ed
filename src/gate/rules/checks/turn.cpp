#include "gate/rules/checks/turn.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/checks/acceptance.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/language/reader.hpp"

namespace proofgate::gate::rules {
namespace {

constexpr std::string_view k_the_command = "this_command.sh";

std::string with_commands_marked(std::string_view message, std::span<const std::string> commands) {
  std::string text(base::without_bom(message));
  std::erase(text, '\r');
  for (const std::string& command : commands) {
    if (command.empty() || !text.contains(command)) continue;
    const std::string quoted = RE2::QuoteMeta(command);
    // A lone word could be prose, unless it is marked as code.
    const std::string bare = command.contains(' ') ? "|" + quoted : "";
    const RE2 written(fmt::format(R"((^|\s)(?:```\w*\n(?:\$ )?{0}\s*```|`{0}`{1})([.,!?]?(?:\s|$)))", quoted, bare),
                      RE2::Quiet);
    RE2::GlobalReplace(&text, written, fmt::format("\\1{}\\2", k_the_command));
  }
  static const RE2 chained(fmt::format(R"(\b(and|then) {})", k_the_command));
  RE2::GlobalReplace(&text, chained, fmt::format("\\1 run {}", k_the_command));
  return text;
}

std::string in_plain_form(std::string text) {
  static const RE2 assent(R"((?i)^\s*ok\b[,.!]*)");
  // Two ways to rule something out with no word of negation.
  static const RE2 kept_for_user(R"((?i)\bI(?:['’]?ll| will) ([^.,;!\n]+?) myself\b)");
  static const RE2 only_looking(R"((?im)\b(?:(?:only|just) review(?: it| this)?|review only)(?:[.!,]|$))");
  static const RE2 contracted(R"((?i)\b(until|unless) I['’]?(?:ve|m)\b)");
  RE2::Replace(&text, assent, "");
  RE2::GlobalReplace(&text, contracted, R"(\1 I)");
  RE2::GlobalReplace(&text, kept_for_user, R"(don't \1)");
  RE2::GlobalReplace(&text, only_looking, "don't change anything.");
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
  return request.verb.is_among("withdrawals") &&
         std::ranges::none_of(request.terms, [](const Term& term) { return term.is(Kind::name, Kind::address); });
}

}  // namespace

bool is_the_command(const Term& term) { return term.text == k_the_command; }

std::string own_words(std::string_view message) {
  static const RE2 pasted(R"((?ms:^[ \t]*```.*?^[ \t]*```)|(?m:^[ \t]*>.*$))");
  std::string text(message);
  RE2::GlobalReplace(&text, pasted, "");
  return text;
}

TurnReading::TurnReading(std::string_view message, std::span<const std::string> commands)
    : text(in_plain_form(own_words(with_commands_marked(message, commands)))) {
  Terms terms = read_terms(text, language_of(text));
  mark_described_verbs(terms);
  corrects = has(terms, Kind::correction) ||
             std::ranges::any_of(terms, [](const Term& term) { return is_listed("replacing", term.key); });
  // What follows "Wait," may be a whole request or prohibition, and not just a new value.
  const auto first = std::ranges::find_if(
      terms, [](const Term& term) { return !term.is(Kind::correction, Kind::pause, Kind::filler); });
  if (corrects && first != terms.end() && first->is(Kind::verb, Kind::negation, Kind::reservation))
    terms.erase(terms.begin(), first);
  // A fence that never closes hides where the user's own words go on.
  is_too_long = message.size() > k_max_field_bytes || terms.size() > k_max_terms || text.contains("```");
  if (!is_too_long) mandate = compile_mandate(std::move(terms));
}

std::vector<TurnReading> read_turns(const GuardedCall& call, std::span<const std::string> commands,
                                    const base::Deadline& deadline) {
  std::vector<TurnReading> readings;
  std::string_view proposed;
  for (const Turn& turn : call.turns) {
    deadline.check();
    if (turn.source == Turn::Source::done && !readings.empty()) readings.back().done.push_back(&turn);
    for (TurnReading& earlier : readings) earlier.grants = earlier.grants && turn.source != Turn::Source::lost;
    if (turn.source == Turn::Source::agent) proposed = turn.text;
    if (turn.source > Turn::Source::unverified) continue;
    const auto accepted = turn.source == Turn::Source::plan ? listed_steps(turn.text)
                                                            : accepted_part(std::exchange(proposed, {}), turn.text);
    TurnReading& reading = readings.emplace_back(accepted.value_or(turn.text), commands);
    reading.written = turn.text;
    reading.turn = &turn - call.turns.data();
    reading.grants = turn.grants();
    reading.is_typed = turn.source == Turn::Source::user && !accepted;
  }
  // What an old or a long message rules out still counts.
  for (const std::string& limit : call.limits) {
    if (std::ranges::none_of(
            readings, [&](const TurnReading& each) { return !each.is_too_long && each.written.contains(limit); }))
      readings.emplace(readings.begin(), limit, commands);
  }
  return readings;
}

bool TurnReading::is_idle() const {
  const auto says_nothing = [](const Clause& request) {
    return (request.verb.empty() || request.verb.has("go")) && std::ranges::all_of(request.terms, [](const Term& term) {
             return !term.is_content() || is_listed("urging", term.key);
           });
  };
  return !is_too_long && !corrects && mandate.prohibitions.empty() && mandate.reservations.empty() &&
         mandate.is_unqualified() && std::ranges::all_of(mandate.requests, says_nothing);
}

bool TurnReading::continues() const {
  const auto has_verb = [](const Clause& request) { return !request.verb.empty(); };
  return corrects || std::ranges::none_of(mandate.requests, has_verb) ||
         std::ranges::any_of(mandate.requests, withdraws);
}

}  // namespace proofgate::gate::rules
