#include "gate/rules/checks/unasked.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace proofgate::gate::rules {
namespace {

// "Fix it" may take any step, and "find a way to shrink it" hides a verb.
bool is_open_ended(const Clause& request) {
  const auto hides_verb = [](const Term& term) { return term.maybe_verb && term.role == Role::to; };
  return request.verb.empty() || (request.unsure && !request.verb.has("buy")) || request.verb.has("fix") ||
         request.verb.has("run") || std::ranges::any_of(request.terms, hides_verb);
}

bool may_address_user(const Effect& effect) {
  const auto is_user = [](const Term& term) { return term.key == "user"; };
  return effect.verb.has("ask") || (effect.verb.impact() == Impact::send && std::ranges::any_of(effect.terms, is_user));
}

bool mentions(const Clause& request, const Senses& verb) {
  return std::ranges::any_of(
      request.terms, [&](const Term& term) { return term.is(Kind::verb) && Senses(term.group).overlaps(verb); });
}

bool is_surely_unasked(const Mandate& mandate, const Effect& effect, bool all_served) {
  const auto& requests = mandate.requests;
  if (requests.empty() || !mandate.unread.empty() || std::ranges::any_of(requests, is_open_ended)) return false;
  if (effect.unsure || may_address_user(effect)) return false;
  const Impact impact = effect.verb.impact();
  Impact gravest = Impact::read;
  for (const Clause& request : requests) gravest = std::max(gravest, request.verb.impact());
  if (gravest <= Impact::draft)
    return impact >= (effect.structured && gravest == Impact::read ? Impact::change : Impact::spend);
  if (std::ranges::any_of(requests, [&](const Clause& request) { return mentions(request, effect.verb); }))
    return false;
  // Paying may be the second half of ordering.
  const bool follows_on = impact == Impact::spend && gravest == Impact::spend;
  return (all_served && impact >= Impact::spend && !follows_on) ||
         std::ranges::any_of(requests, [&](const Clause& request) { return request.verb.opposes(effect.verb); });
}

}  // namespace

void report_unasked(const Mandate& mandate, const Effect& effect, bool all_served, Findings& findings) {
  const Axis axis = effect.verb.impact() >= Impact::destroy ? Axis::reversibility : Axis::intent;
  if (effect.verb.empty()) {
    findings.question(Axis::intent, fmt::format("The rules cannot tell what {} does. Is it what the user asked for?",
                                                excerpt(effect.text)));
  } else if (is_surely_unasked(mandate, effect, all_served)) {
    findings.breach(axis, fmt::format("The mandate does not ask for {}. Leave that step out.", excerpt(effect.text)));
  } else {
    findings.question(axis, fmt::format("The rules find no request for {} in the mandate. Did the user ask for it?",
                                        excerpt(effect.text)));
  }
}

}  // namespace proofgate::gate::rules
