#include "gate/transfers.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/compare.hpp"
#include "gate/rules/checks/cost.hpp"
#include "gate/rules/checks/step.hpp"
#include "gate/rules/language/reader.hpp"

namespace proofgate::gate {
namespace {

using rules::Impact;
using rules::Kind;

std::int64_t millionths(rules::Decimal amount) {
  std::string digits = (amount * rules::Decimal(k_amount_unit)).text();
  std::erase(digits, ',');
  const auto [whole, fraction] = base::cut(digits, ".");
  return std::min(base::parse_number<std::int64_t>(whole).value_or(k_huge_amount), k_huge_amount) +
         (fraction.empty() ? 0 : 1);
}

Payment payment_of(const rules::Terms& terms) {
  const auto cost = rules::cost_of(terms);
  if (!cost) return {};
  return {cost->currency, millionths(cost->low), millionths(cost->high), cost->is_open || !cost->period.empty()};
}

void add_recipients(const rules::Effect& effect, const rules::Terms& terms, Transfers& transfers) {
  const std::size_t before = transfers.recipients.size();
  bool names_person = false;
  for (const rules::Term& term : terms) {
    if (term.negated || term.role == rules::Role::from) continue;
    const bool is_shop = term.group == "site" && effect.verb.impact() == Impact::spend && term.role != rules::Role::to;
    if (term.is(Kind::address) && !is_shop) transfers.recipients.push_back(base::ascii_lower(term.key));
    // In "to Ann (ann@example.com) and Bob", Bob has no address.
    const auto is_its_address = [&](const rules::Term& other) {
      return other.is(Kind::address) && other.piece == term.piece;
    };
    names_person =
        names_person || (term.role == rules::Role::to && term.is(Kind::word, Kind::noun, Kind::name, Kind::all) &&
                         !term.optional && std::ranges::none_of(terms, is_its_address));
  }
  const bool needs_one = effect.verb.impact() == Impact::send || effect.verb.has("pay") || effect.verb.has("donate");
  if (needs_one && (names_person || transfers.recipients.size() == before)) transfers.has_unnamed_recipient = true;
}

void add_transfers(const rules::Action& action, rules::Language language, Transfers& transfers) {
  for (const rules::Effect& effect : action.effects) {
    if (effect.verb.only_looks() || effect.verb.has("draft") || effect.verb.has("sell")) continue;
    // What the rules cannot read, another engine may still allow.
    const rules::Terms terms = effect.terms.empty() && effect.verb.empty()
                                   ? rules::read_terms(effect.text, language)
                                   : rules::those(effect.terms, std::not_fn(&rules::Term::said));
    const bool may_hide_either = effect.verb.empty() || effect.verb.impact() == Impact::change;
    const bool spends = effect.verb.may(Impact::spend) && effect.verb.impact() == Impact::spend;
    if (spends || ((may_hide_either || effect.verb.may(Impact::spend)) && rules::has(terms, Kind::money)))
      transfers.payments.push_back(payment_of(terms));
    if (effect.verb.empty() || spends || effect.verb.may(Impact::send)) add_recipients(effect, terms, transfers);
  }
}

Transfers unread_transfers() { return {.payments = {{}}, .has_unnamed_recipient = true}; }

}  // namespace

Transfers read_transfers(const Proposal& proposal) {
  if (proposal.action.size() > rules::k_max_field_bytes) return unread_transfers();
  const rules::Language language = rules::language_of(proposal.action);
  Transfers transfers;
  add_transfers(rules::read_action(base::without_bom(proposal.action), language), language, transfers);
  return transfers;
}

Transfers read_transfers(const std::vector<Step>& steps) {
  Transfers transfers;
  for (const Step& step : steps) {
    if (step.effect.text.size() > rules::k_max_field_bytes) return unread_transfers();
    if (!step.is_routine) add_transfers(rules::read_step(step), rules::language_of(step.effect.text), transfers);
  }
  return transfers;
}

std::optional<std::string> currency_named(std::string_view name) {
  const rules::Terms terms = rules::read_terms(fmt::format("1 {}", name), rules::Language::english);
  if (terms.size() != 1 || !terms[0].is(Kind::money)) return std::nullopt;
  return terms[0].group;
}

std::string amount_text(std::int64_t amount, std::string_view currency) {
  return rules::money_text(
      rules::Decimal::parse(fmt::format("{}.{:06}", amount / k_amount_unit, amount % k_amount_unit)).value(), currency);
}

}  // namespace proofgate::gate
