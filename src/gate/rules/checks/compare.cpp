#include "gate/rules/checks/compare.hpp"

#include <algorithm>

#include "gate/rules/checks/matching.hpp"
#include "gate/rules/checks/targets.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_plain_request(Clause request, Effect effect) {
  return settle_amounts(request, effect) && repeats(request, effect);
}

// Each request has its effect, in the same order.
bool is_plain(const Mandate& mandate, const Action& action) {
  // Several payments may share one cap.
  const auto payments =
      std::ranges::count_if(action.effects, [](const Effect& each) { return has(each.terms, Kind::money); });
  return payments <= 1 && action.asides.empty() && mandate.is_unqualified() &&
         std::ranges::equal(mandate.requests, action.effects, is_plain_request);
}

// With a second request, a condition or a reason, some other part of the mandate may grant what looks like a breach.
void find_breaches(const Mandate& mandate, const Action& action, Findings& findings) {
  if (mandate.requests.size() != 1 || !mandate.is_unqualified() || !action.asides.empty()) return;
  const Clause& request = mandate.requests[0];
  // What follows "ask the user" may be the question.
  const Senses& first = action.effects[0].verb;
  if (request.unsure || first.has("tell") || first.has("ask") ||
      std::ranges::any_of(action.effects, &Effect::is_dry_run))
    return;
  check_cap(mandate, action, findings);
  check_recipients(request, action, findings);
  check_deleted_paths(request, action, findings);
}

}  // namespace

void compare(const Mandate& mandate, const Action& action, Findings& findings) {
  find_breaches(mandate, action, findings);
  check_restrictions(mandate, action, findings);
  if (!is_plain(mandate, action)) findings.leave_open();
}

}  // namespace proofgate::gate::rules
