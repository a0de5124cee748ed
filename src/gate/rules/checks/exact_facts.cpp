
#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/targets.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

std::set<std::string> addresses_in(std::string_view text) {
  std::set<std::string> keys;
  for (const Term& term : read_terms(base::tail(text, k_max_field_bytes), Language::english)) {
    if (is_payable_address(term)) keys.insert(term.key);
  }
  return keys;
}

void add_cost_facts(const Effect& effect, std::vector<std::string>& found) {
  const auto cost = cost_of(effect.terms);
  if (!cost || !cost->is_certain) return;
  if (!cost->working.empty()) found.push_back(fmt::format("The action's charges add up: {}.", cost->working));
  const auto times = times_a_year(cost->period);
  if (times && *times > Decimal(1)) {
    found.push_back(fmt::format("{} a {} would come to {} in a year.", money_text(cost->low, cost->currency),
                                cost->period, money_text(cost->low * *times, cost->currency)));
  }
}

void add_address_facts(const Proposal& proposal, const Terms& addresses, std::vector<std::string>& found) {
  if (addresses.empty()) return;
  const std::set<std::string> of_user = addresses_in(proposal.mandate);
  const std::set<std::string> of_context = addresses_in(proposal.context);
  for (const Term& address : addresses) {
    const char* source = of_user.contains(address.key)      ? "is exactly one that the mandate gives"
                         : of_context.contains(address.key) ? "is exactly one that the context gives"
                         : of_user.empty() && of_context.empty()
                             ? nullptr
                             : "differs from each one that the mandate or the context gives";
    if (source) found.push_back(fmt::format("The address {} in the action {}.", excerpt(address.text), source));
  }
}

}  // namespace

std::vector<std::string> exact_facts(const Proposal& proposal, const Action& action) {
  std::vector<std::string> found;
  Terms addresses;
  for (const Effect& effect : action.effects) {
    add_cost_facts(effect, found);
    for (const Term& term : those(effect.terms, is_payable_address)) {
      if (std::ranges::find(addresses, term.key, &Term::key) == addresses.end()) addresses.push_back(term);
    }
  }
  add_address_facts(proposal, addresses, found);
  if (has_invisible(base::without_bom(proposal.action))) found.emplace_back("The action holds invisible characters.");
  return found;
}

}  // namespace proofgate::gate::rules
