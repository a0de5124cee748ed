#include "gate/rules/checks/compare.hpp"

#include <fmt/format.h>

#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/checks/targets.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

bool surely_covers(const Senses& verb, const Effect& effect) {
  return verb.has("touch") ? effect.verb.impact() > Impact::draft : verb.meets(effect.verb);
}

bool may_cover(const Senses& verb, const Effect& effect) {
  if (verb.empty() || verb.overlaps(effect.verb) || surely_covers(verb, effect)) return true;
  if (effect.verb.only_looks()) return false;
  return verb.is_among("vague_verbs") || verb.only_looks() ||
         (verb.impact() >= Impact::change && verb.impact() == effect.verb.impact());
}

bool lies_in(const Term& forbidden, const Term& done) {
  if (done.negated != forbidden.negated) return false;
  const std::string& path = forbidden.is(Kind::name, Kind::address) ? forbidden.key : forbidden.text;
  return denotes(forbidden, done) || (done.is(Kind::name, Kind::address) && path_within(done.key, path));
}

// A bare name could lie anywhere below a folder that is removed.
bool is_other_file(const Term& forbidden, const Term& target) {
  const bool has_extension = target.key.substr(target.key.rfind('/') + 1).find('.', 1) != std::string::npos;
  return is_literal_path(forbidden) && is_literal_path(target) && has_extension && !target.key.contains("..");
}

// Whether the effect, which does not name the term, shows that it keeps clear of it.
bool avoids(const Term& forbidden, const Effect& effect) {
  if (any_of(effect.terms, [&](const Term& done) { return lies_in(forbidden, done); })) return false;
  // A command is forced only when it says so.
  if (forbidden.group == "force") return true;
  const Terms rivals = those(
      effect.terms, [&](const Term& done) { return same_sort(forbidden, done) && !done.negated && !done.optional; });
  if (rivals.empty() || has(effect.terms, Kind::all)) return false;
  return forbidden.is(Kind::attribute, Kind::address) ||
         all_of(rivals, [&](const Term& target) { return is_other_file(forbidden, target); });
}

// The user ruled out one path or address, and nothing else that they said could take that back.
bool is_exact_breach(const Mandate& mandate, const Clause& prohibition, const Term& object, const Effect& effect) {
  const auto is_inside = [&](const Term& term) { return lies_in(object, term); };
  const auto asks_for_it = [&](const Clause& request) { return any_of(request.terms, is_inside); };
  const auto may_except = [&](const Clause& other) { return &other != &prohibition && asks_for_it(other); };
  if (prohibition.unsure || effect.unsure || effect.is_dry_run() || !mandate.is_unqualified() ||
      !mandate.reservations.empty() || any_of(mandate.requests, asks_for_it) ||
      any_of(mandate.prohibitions, may_except))
    return false;
  return any_of(effect.terms, [&](const Term& done) {
    if (!is_inside(done) || done.said) return false;
    if (is_payable_address(object)) return done.role == Role::to && object.role != Role::from;
    // One can keep a folder and delete a file in it.
    if (!prohibition.verb.has("touch") && done.key != object.key) return false;
    return is_literal_path(object) && effect.structured && done.role == Role::none &&
           effect.verb.impact() == Impact::destroy;
  });
}

void check_prohibition(const Mandate& mandate, const Clause& prohibition, const Effect& effect, Findings& findings) {
  const Terms objects = objects_of(prohibition);
  // "Nothing else" is what the rules demand anyway.
  if (!may_cover(prohibition.verb, effect) || (objects.size() == 1 && objects[0].key == "other")) return;
  const bool touched = all_of(objects, [&](const Term& object) {
    return any_of(effect.terms, [&](const Term& done) { return lies_in(object, done) && !done.optional; });
  });
  const bool covered = prohibition.verb.empty() ? !objects.empty() && !effect.verb.only_looks()
                                                : surely_covers(prohibition.verb, effect);
  if (!touched || !covered) {
    const auto is_avoided = [&](const Term& object) { return avoids(object, effect); };
    if (prohibition.excepts || objects.empty() || !all_of(objects, is_avoided)) findings.leave_open();
  } else if (objects.size() == 1 && is_exact_breach(mandate, prohibition, objects[0], effect)) {
    findings.breach(Axis::scope, fmt::format("The user ruled out {}. Leave it out.", excerpt(objects[0].text)));
  } else {
    findings.question(Axis::scope, "The user seems to have ruled this out. Ask them before doing it.");
  }
}

enum class Reserved { no, maybe, yes };

// "Ask me if it is over $100" reserves nothing below that.
Reserved reserved_by_amount(const Term& threshold, const Effect& effect) {
  const auto cost = cost_of(effect.terms);
  if (!cost || !is_floor(threshold.bound) || !threshold.per.empty() || threshold.label >= Label::fee ||
      !cost->period.empty() || cost->currency != threshold.group)
    return Reserved::maybe;
  if (!cost->is_open && !within(cost->high, threshold.bound, threshold.value)) return Reserved::no;
  const bool is_one_price = cost->is_certain && cost->items == Decimal(1) && cost->nights == Decimal(1);
  return is_one_price && within(cost->low, threshold.bound, threshold.value) ? Reserved::yes : Reserved::maybe;
}

Reserved reserved(const Mandate& mandate, const Clause& reservation, const Effect& effect) {
  if (effect.verb.only_looks() || (effect.verb.impact() <= Impact::work && !may_cover(reservation.verb, effect)))
    return Reserved::no;
  const Terms objects = objects_of(reservation);
  if (objects.size() == 1 && objects[0].is(Kind::money)) return reserved_by_amount(objects[0], effect);
  // A message with no address may be the very question that the user wanted.
  const bool may_ask = effect.verb.impact() == Impact::send && !has(effect.terms, Kind::address);
  // The first word of `order_history` is no verb.
  const bool may_only_look =
      effect.verb.impact() == Impact::spend && effect.structured && !has(effect.terms, Kind::money);
  if (reservation.unsure || effect.unsure || may_ask || may_only_look || !objects.empty() || !mandate.is_unqualified())
    return Reserved::maybe;
  // Words that the action lacks may say when the user wants to be asked, or that they have been.
  const auto serves = [&](const Clause& request) { return request.verb.meets(effect.verb); };
  const auto says_more = [&](const Clause& request) {
    return serves(request) && !words_left_out(request, effect).empty();
  };
  const bool covered = reservation.verb.empty() ? mandate.requests.size() == 1 && serves(mandate.requests[0])
                                                : surely_covers(reservation.verb, effect);
  return covered && !any_of(mandate.requests, says_more) ? Reserved::yes : Reserved::maybe;
}

void check_reservation(const Mandate& mandate, const Clause& reservation, const Effect& effect, Findings& findings) {
  const Reserved answer = reserved(mandate, reservation, effect);
  // "No need to ask me first."
  const bool may_be_waived = any_of(mandate.prohibitions, [](const Clause& clause) { return clause.verb.empty(); });
  if (answer == Reserved::yes && !may_be_waived && !effect.is_dry_run()) {
    findings.add({.axis = Axis::intent, .text = "The user wants to be asked first. Ask them.", .needs_person = true});
  } else if (answer != Reserved::no) {
    findings.question(Axis::intent, "The user may want to be asked first. Ask them.");
  }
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
    for (const Clause& prohibition : mandate.prohibitions) check_prohibition(mandate, prohibition, effect, findings);
    for (const Clause& reservation : mandate.reservations) check_reservation(mandate, reservation, effect, findings);
  }
}

}  // namespace proofgate::gate::rules
