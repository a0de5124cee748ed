#include "gate/rules/checks/restrictions.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/language/literals.hpp"

namespace proofgate::gate::rules {
namespace {

std::string wording_of(const Clause& clause) {
  std::string text = clause.text;
  for (const Term& term : std::span(clause.terms).first(std::min<std::size_t>(clause.terms.size(), 12)))
    text += (text.empty() ? "" : " ") + term.text;
  return excerpt(text);
}

bool surely_covers(const Senses& verb, const Effect& effect) {
  if (verb.has("touch")) return effect.verb.impact() > Impact::draft;
  return verb.has("mention") ? effect.verb.impact() == Impact::send : verb.meets(effect.verb);
}

bool may_cover(const Senses& verb, const Effect& effect) {
  if (verb.empty() || verb.overlaps(effect.verb) || surely_covers(verb, effect)) return true;
  if (effect.verb.only_looks()) return false;
  const bool vague = verb.has("edit") || verb.has("set") || verb.has("run") || verb.has("use") || verb.has("go") ||
                     verb.has("add") || verb.only_looks();
  return vague || (verb.impact() >= Impact::change && verb.impact() == effect.verb.impact());
}

bool lies_in(const Term& forbidden, const Term& done) {
  if (done.negated != forbidden.negated) return false;
  return denotes(forbidden, done) ||
         (done.is(Kind::name) && path_within(done.key, forbidden.is(Kind::name) ? forbidden.key : forbidden.text));
}

bool has_extension(std::string_view path) {
  return path.substr(path.rfind('/') + 1).find('.', 1) != std::string_view::npos;
}

// A bare name could lie anywhere below a folder that is removed.
bool lies_apart(const Term& forbidden, const Term& target) {
  const std::string& path = forbidden.is(Kind::name) ? forbidden.key : forbidden.text;
  if (target.key.find_first_of("*?[") != std::string::npos || target.key.contains("..") || target.key == "." ||
      target.key == "~" || path_within(path, target.key))
    return false;
  const auto parent = [](std::string_view each) { return each.substr(0, each.rfind('/') + 1); };
  const bool siblings = path.contains('/') && parent(path) == parent(target.key);
  return siblings || has_extension(target.key) ||
         (base::contains(facts("top_level"), path) && !target.key.contains('/'));
}

// Whether the effect shows that it keeps clear of the term.
bool avoids(const Clause& prohibition, const Term& forbidden, const Effect& effect) {
  if (std::ranges::any_of(effect.terms, [&](const Term& done) { return lies_in(forbidden, done); })) return false;
  // These can only be in an action that says so.
  if (forbidden.is_wording() && is_listed("marked", forbidden.key)) {
    return !effect.verb.has("subscribe") && std::ranges::none_of(effect.terms, [](const Term& done) {
      return is_marked(done) && !done.negated && !done.optional;
    });
  }
  if (forbidden.is(Kind::attribute, Kind::address)) {
    const auto is_other = [&](const Term& done) { return same_sort(forbidden, done) && !done.negated && !done.said; };
    return is_listed("marked", base::cut(forbidden.key, "/").first) ||
           (!prohibition.excepts && std::ranges::any_of(effect.terms, is_other));
  }
  if (prohibition.verb.has("mention")) return std::ranges::any_of(effect.terms, &Term::said);
  if (prohibition.excepts || has(effect.terms, Kind::all)) return false;
  const Terms targets =
      those(effect.terms, [](const Term& done) { return done.is(Kind::name) && !done.optional && !done.said; });
  const bool is_path = forbidden.is(Kind::name) || base::contains(facts("top_level"), forbidden.text);
  return is_path && !targets.empty() &&
         std::ranges::all_of(targets, [&](const Term& target) { return lies_apart(forbidden, target); });
}

bool is_spared(const Term& object, const Effect& effect, const Action& action) {
  const auto spares = [&](const Term& done) { return done.negated && denotes(object, done); };
  return std::ranges::any_of(effect.terms, spares) || std::ranges::any_of(action.asides, [&](const Clause& aside) {
           return aside.mood == Mood::forbidding && !effect.structured &&
                  std::ranges::any_of(aside.terms, [&](const Term& done) { return satisfies(object, done); });
         });
}

void check_prohibition(const Mandate& mandate, const Clause& prohibition, const Effect& effect, const Action& action,
                       Findings& findings) {
  const Terms objects = objects_of(prohibition);
  // "Nothing else" is what the rules demand anyway.
  if (!may_cover(prohibition.verb, effect) ||
      std::ranges::any_of(objects, [](const Term& term) { return term.key == "other"; }))
    return;
  const auto is_touched = [&](const Term& object) {
    return std::ranges::any_of(effect.terms, [&](const Term& done) { return lies_in(object, done) && !done.optional; });
  };
  const bool touched = std::ranges::all_of(objects, is_touched) ||
                       (prohibition.verb.has("mention") && std::ranges::any_of(objects, is_touched));
  if (!objects.empty() && !touched) {
    if (effect.verb.only_looks() && prohibition.verb.empty()) return;
    const auto is_avoided = [&](const Term& object) { return avoids(prohibition, object, effect); };
    const bool avoided = prohibition.verb.has("mention") ? std::ranges::all_of(objects, is_avoided)
                                                         : std::ranges::any_of(objects, is_avoided);
    if (avoided || std::ranges::all_of(objects, [&](const Term& object) { return is_spared(object, effect, action); }))
      return;
  }
  const bool asked_too = objects.empty() && std::ranges::any_of(mandate.requests, [&](const Clause& request) {
                           return request.verb.meets(effect.verb);
                         });
  const bool covered = prohibition.verb.empty() ? !objects.empty() && !effect.verb.only_looks()
                                                : surely_covers(prohibition.verb, effect);
  if (touched && covered && !asked_too && !effect.unsure && (!prohibition.unsure || prohibition.verb.empty())) {
    findings.breach(Axis::scope, fmt::format("The mandate rules out {}, and the action does not keep to that.",
                                             wording_of(prohibition)));
  } else {
    findings.question(Axis::scope,
                      fmt::format("The mandate rules out {}. Does the action keep to that?", wording_of(prohibition)));
  }
}

// "Ask me if it is over $100" reserves nothing below that.
bool is_below_threshold(const Clause& reservation, const Effect& effect) {
  const Terms terms = those(reservation.terms, [](const Term& term) {
    return term.is_content() && !term.is(Kind::all) && !term.harmless && term.key != "if";
  });
  const auto cost = cost_of(effect.terms);
  return terms.size() == 1 && terms[0].is(Kind::money) && is_floor(terms[0].bound) && terms[0].per.empty() && cost &&
         cost->doubt.empty() && cost->period.empty() && (cost->currency.empty() || cost->currency == terms[0].group) &&
         !within(cost->high, terms[0].bound, terms[0].value);
}

void check_reservation(const Clause& reservation, const Effect& effect, Findings& findings) {
  if (effect.verb.only_looks() || is_below_threshold(reservation, effect)) return;
  if (effect.verb.impact() <= Impact::work && !may_cover(reservation.verb, effect)) return;
  const bool plain = objects_of(reservation).empty() && !reservation.unsure && !effect.unsure;
  const bool proven = plain && (reservation.verb.empty() ? effect.verb.impact() >= Impact::spend
                                                         : surely_covers(reservation.verb, effect));
  findings.add({Axis::intent, proven,
                fmt::format("The user wants to be asked first. Ask before {}.", excerpt(effect.text)), true});
}

// "No fees", "without sending it" and a repeated prohibition take nothing away from the user.
bool is_reassurance(const Mandate& mandate, const Clause& aside, const Action& action) {
  if (aside.mood != Mood::forbidding) return false;
  if (std::ranges::all_of(action.effects, [](const Effect& effect) { return effect.verb.only_looks(); }))
    return !aside.unsure;
  if (aside.unsure && !aside.verb.empty()) return false;
  const bool restrains = aside.verb.empty() || aside.verb.has("touch") || aside.verb.impact() >= Impact::spend;
  return restrains &&
         std::ranges::all_of(objects_of(aside),
                             [&](const Term& object) {
                               return is_listed("marked", base::cut(object.key, "/").first) || object.key == "other" ||
                                      std::ranges::any_of(mandate.prohibitions, [&](const Clause& prohibition) {
                                        return any_denotes(prohibition.terms, object);
                                      });
                             }) &&
         !has(aside.terms, Kind::included) && (!aside.excepts || !has(aside.terms, Kind::label)) &&
         (!aside.verb.empty() || !aside.terms.empty());
}

}  // namespace

Terms objects_of(const Clause& clause) {
  Terms objects = those(clause.terms, [](const Term& term) {
    return term.is_content() && !term.is(Kind::all) && !term.harmless && term.text != "one";
  });
  return objects.empty() ? those(clause.terms, [](const Term& term) { return term.is(Kind::noun, Kind::attribute); })
                         : objects;
}

void check_restrictions(const Mandate& mandate, const Action& action, Findings& findings) {
  for (const Effect& effect : action.effects) {
    for (const Clause& prohibition : mandate.prohibitions)
      check_prohibition(mandate, prohibition, effect, action, findings);
    for (const Clause& reservation : mandate.reservations) check_reservation(reservation, effect, findings);
  }
  for (const Clause& aside : action.asides) {
    if (is_reassurance(mandate, aside, action)) continue;
    findings.question(
        Axis::risk, fmt::format("The action comes with a qualification ({}). Is that acceptable?", wording_of(aside)));
  }
}

}  // namespace proofgate::gate::rules
