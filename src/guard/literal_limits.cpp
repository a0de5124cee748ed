#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "gate/rules/checks/acceptance.hpp"
#include "gate/rules/checks/targets.hpp"
#include "gate/rules/checks/turn.hpp"
#include "guard/limit_reading.hpp"

namespace proofgate::guard {
namespace {

using Act = Limit::Act;
using gate::rules::Clause;
using gate::rules::Impact;
using gate::rules::Kind;
using gate::rules::Mandate;
using gate::rules::Term;
using gate::rules::Terms;
using gate::rules::TurnReading;

constexpr std::size_t k_max_sentence_bytes = 600;
// A longer message has more terms than the rules read.
constexpr std::size_t k_long_message_bytes = 8 * 1024;

// Calls `visit` with each sentence of the user's own, once. Of one that never ends, it gives a piece at a time.
void each_sentence(std::string_view message, const std::function<void(const std::string&)>& visit) {
  static const RE2 sentence(R"(\s*((?:[^\n.!?。]|[.!?]+[^\s.!?])+[.!?。]*))");
  const std::string text = gate::rules::own_words(message);
  std::set<std::string_view> seen;
  re2::StringPiece rest(text);
  for (re2::StringPiece found; RE2::FindAndConsume(&rest, sentence, &found);) {
    const std::string_view whole = base::trim({found.data(), found.size()});
    // The pieces overlap, so that no cut parts a "don't" from its verb.
    for (std::size_t start = 0; start == 0 || start + k_max_sentence_bytes / 2 < whole.size();
         start += k_max_sentence_bytes / 2) {
      const std::string_view piece = whole.substr(start, k_max_sentence_bytes);
      if (seen.insert(piece).second) visit(base::printable(piece));
    }
  }
}

Limit::Act act_of(const gate::rules::Senses& verb) {
  constexpr std::array<std::pair<std::string_view, Act>, 8> k_acts{{{"touch", Act::change},
                                                                    {"edit", Act::change},
                                                                    {"delete", Act::remove},
                                                                    {"commit", Act::commit},
                                                                    {"push", Act::push},
                                                                    {"publish", Act::ship},
                                                                    {"deploy", Act::ship},
                                                                    {"install", Act::install}}};
  const auto* const found = std::ranges::find_if(k_acts, [&](const auto& each) { return verb.has(each.first); });
  return found == k_acts.end() ? Act::other : found->second;
}

// "For now" and "today" make a limit no narrower while it stands.
bool narrows(const Term& term) {
  return term.is_content() && !gate::rules::is_listed("postponing", term.key) && term.key != "today";
}

// What a clause is about, if all its words are literal: paths or branches, or none for "anything".
std::optional<std::vector<std::string>> targets_of(const Clause& clause, Limit::Act act, const fs::path& folder) {
  const bool is_on_files = act == Act::change || act == Act::remove;
  std::vector<std::string> targets;
  bool is_blanket = !is_on_files;
  for (const Term& term : clause.terms) {
    // "That" may be one of several things, unless it is what is committed or pushed.
    const bool points = term.is(Kind::pronoun) || term.text == "one";
    if (term.negated || (points && act != Act::commit && act != Act::push)) return std::nullopt;
    if (!narrows(term)) continue;
    const bool is_path = gate::rules::is_literal_path(term) || term.text.starts_with("*.") ||
                         (!folder.empty() && is_present(folder / term.text));
    if (term.is(Kind::all) || gate::rules::is_listed("limit_sorts", term.key)) {
      is_blanket = is_blanket || term.is(Kind::all) || term.plural || term.key == "code";
    } else if (is_on_files ? is_path
                           : act == Act::push && term.role == gate::rules::Role::to && term.group != "environment") {
      targets.push_back(term.text);
    } else {
      return std::nullopt;
    }
  }
  return is_blanket || !targets.empty() ? std::optional(targets) : std::nullopt;
}

// "No commits" has its verb for an object.
void take_verb_from_object(Clause& clause) {
  const Terms content = gate::rules::those(clause.terms, narrows);
  if (!clause.verb.empty() || content.size() != 1 || !content[0].is(Kind::verb) || !content[0].text.ends_with('s'))
    return;
  clause = {.verb = gate::rules::Senses(content[0].key)};
}

// "Only edit src/" and "leave docs/ alone", which have no word of negation.
void add_path_limits(const std::string& sentence, const fs::path& folder, std::vector<Limit>& limits) {
  static const RE2 form(
      R"((?i)\b(?:(?:only (?:touch|edit|change|modify)|stay (?:in|inside|within)) `?([\w./-]*[\w/])`?(?:[,;.!]|$)|leave `?([\w./-]+)`? alone))");
  std::string only;
  std::string alone;
  if (folder.empty() || !RE2::PartialMatch(sentence, form, &only, &alone) || !is_present(folder / (only + alone)))
    return;
  Limit& limit = limits.emplace_back(Limit{.act = Act::change, .quote = sentence});
  (only.empty() ? limit.targets : limit.exceptions).push_back(only + alone);
}

void add_limits(const std::string& sentence, const fs::path& folder, std::vector<Limit>& limits) {
  Mandate mandate = TurnReading(sentence, {}).mandate;
  const bool is_plain = mandate.conditions.empty() && std::ranges::none_of(mandate.prohibitions, &Clause::excepts);
  // "Don't commit or push" goes on forbidding, and "don't push, and commit" may not.
  if (!sentence.contains(" or "))
    std::erase_if(mandate.prohibitions, [](const Clause& clause) { return clause.unsure && !clause.verb.empty(); });
  std::ranges::for_each(mandate.prohibitions, take_verb_from_object);
  bool is_kept = false;
  for (const auto list : {&Mandate::prohibitions, &Mandate::reservations}) {
    const std::vector<Clause>& clauses = mandate.*list;
    for (auto clause = clauses.begin(); clause != clauses.end(); ++clause) {
      const Limit::Act act = act_of(clause->verb);
      // "Don't edit or delete docs/": verbs in a row share their object.
      const auto with_object =
          std::find_if(clause, clauses.end() - 1, [](const Clause& each) { return !each.terms.empty(); });
      auto targets =
          act == Act::other ? std::nullopt : targets_of(act <= Act::remove ? *with_object : *clause, act, folder);
      if (targets && is_plain) {
        // "No commits" may be a remark, and after "until I have looked" the user may have.
        limits.push_back(
            {act, std::move(*targets), {}, sentence, mandate.reservations.empty() && !clause->text.empty()});
        is_kept = true;
      } else if ((list == &Mandate::reservations || (!clause->verb.empty() && clause->verb.impact() >= Impact::work)) &&
                 !std::exchange(is_kept, true)) {
        limits.push_back({.quote = sentence});
      }
    }
  }
}

bool lifts(const Clause& request, const Limit& limit, bool loosely) {
  if (limit.act == Act::other || request.verb.empty()) return false;
  if (limit.act == Act::change && limit.targets.empty()) return loosely && request.verb.impact() >= Impact::work;
  const auto names = [&](std::string_view target) {
    return std::ranges::any_of(request.terms, [&](const Term& term) {
      return !term.negated && base::cut(term.text + "/", "/").first == base::cut(target, "/").first &&
             (term.text + "/").starts_with(target);
    });
  };
  const bool is_the_act =
      act_of(request.verb) == limit.act || (limit.act == Act::change && request.verb.impact() >= Impact::work);
  if (!is_the_act || !std::ranges::all_of(limit.targets, names)) return false;
  return !limit.targets.empty() || loosely || targets_of(request, limit.act, {});
}

}  // namespace

std::vector<Limit> literal_limits(std::string_view message, const fs::path& folder, const base::Deadline& deadline) {
  // Spares the rules most lines of a pasted log.
  static const RE2 may_restrict(
      R"((?i)n'?t\b|[^[:ascii:]]|\b(?:no|not|never|avoid|without|before|first|myself|only|just|leave|stay|nicht|nie\w*|kein\w*|vorher)\b)");
  std::vector<Limit> limits;
  each_sentence(message, [&](const std::string& sentence) {
    deadline.check();
    if (message.size() > k_long_message_bytes && !RE2::PartialMatch(sentence, may_restrict)) return;
    add_path_limits(sentence, folder, limits);
    add_limits(sentence, folder, limits);
  });
  return limits;
}

std::vector<std::string> literally_lifted(const LimitedTalk& talk, bool loosely) {
  std::vector<std::string> keys;
  if (talk.standing.empty() || talk.message.size() > k_long_message_bytes) return keys;
  const TurnReading reading(
      gate::rules::accepted_part(talk.agent_message, talk.message).value_or(std::string(talk.message)), {});
  if (!reading.mandate.conditions.empty() || !reading.mandate.reservations.empty()) return keys;
  const bool goes_ahead = loosely && gate::rules::is_assent(talk.message) && talk.message.contains("ahead");
  for (const Limit& limit : talk.standing) {
    const auto lifts_it = [&](const Clause& request) { return lifts(request, limit, loosely); };
    const bool is_pause = limit.act == Act::change && limit.targets.empty() && limit.exceptions.empty();
    if ((goes_ahead && is_pause) || std::ranges::any_of(reading.mandate.requests, lifts_it))
      keys.push_back(limit.key());
  }
  return keys;
}

}  // namespace proofgate::guard
