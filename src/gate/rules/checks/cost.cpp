#include "gate/rules/checks/cost.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_charge(const Term& term) { return term.is(Kind::money) && !term.said; }
bool is_stay(const Term& term) {
  return term.is(Kind::number) && (term.group == "night" || term.group == "day") && term.bound == Bound::exact;
}

class Bill {
 public:
  explicit Bill(std::span<const Term> terms) : terms_(terms), charges_(those(terms, is_charge)) {}

  std::optional<Cost> run() {
    if (charges_.empty()) return std::nullopt;
    read_quantities();
    for (const Term& charge : charges_) read_currency(charge);
    for (const Term& charge : charges_) {
      if (charge.label == Label::none || charge.label == Label::price) add_price(charge);
    }
    const bool priced = !steps_.empty();
    for (const Term& charge : charges_) {
      if (charge.label == Label::total && !priced) add_price(charge);
    }
    if (steps_.empty()) cost_.is_open = true;
    add_fees(priced);
    if (steps_.size() > 1 || (!steps_.empty() && steps_[0].contains("×"))) {
      cost_.working = fmt::format("{} = {}", fmt::join(steps_, " + "), text(cost_.low));
    }
    const Decimal sum_of_parts = cost_.low;
    if (priced) compare_with_totals();
    read_open_ends();
    cost_.is_certain = has_one_reading(sum_of_parts);
    return std::move(cost_);
  }

 private:
  std::string text(Decimal amount) const { return money_text(amount, cost_.currency); }

  void read_quantities() {
    for (const Term& term : terms_) {
      if (term.said || term.negated) continue;
      if (term.is_count() && term.role != Role::at) cost_.items = std::max(cost_.items, term.value);
      if (is_stay(term) && (term.group == "night" || cost_.nights == Decimal(1))) cost_.nights = term.value;
    }
  }

  void read_currency(const Term& charge) {
    if (charge.bound != Bound::exact && !is_ceiling(charge.bound)) cost_.is_open = true;
    if (charge.role == Role::from && charge.language != Language::japanese) cost_.is_open = true;
    if (charge.negated) cost_.is_open = true;
    if (charge.group.empty()) return;
    if (!cost_.currency.empty() && cost_.currency != charge.group) cost_.is_open = true;
    cost_.currency = charge.group;
  }

  auto labelled(Label label) const { return std::ranges::count(charges_, label, &Term::label); }
  auto prices() const { return labelled(Label::none) + labelled(Label::price); }

  // With several prices, each goes with the count beside it.
  Decimal count_for(const Term& charge) const {
    if (prices() <= 1) return cost_.items;
    Decimal count = cost_.items;
    for (const Term& term : terms_) {
      if (term.is_count() && term.piece == charge.piece) count = term.value;
    }
    return count;
  }

  void add_price(const Term& charge) {
    const Decimal one(1);
    const Decimal count = count_for(charge);
    const bool whole = charge.per.empty() && (charge.label == Label::total || charge.role == Role::against);
    const bool by_stay = charge.per == "night" || (charge.per == "day" && cost_.nights > one);
    const bool listed_item = charge.label == Label::price && prices() > 1;
    const bool each = charge.per == "item" || (charge.per.empty() && listed_item);
    const Decimal low = by_stay ? cost_.nights : each ? count : one;
    const bool may_be_nightly = charge.per == "item" || charge.per.empty() || by_stay;
    const Decimal high = whole ? one : count * (may_be_nightly ? cost_.nights : one);
    if (times_a_year(charge.per) && !by_stay) {
      if (!cost_.period.empty() && cost_.period != charge.per) cost_.is_open = true;
      cost_.period = charge.per;
    } else if (!charge.per.empty() && charge.per != "item" && !(by_stay && std::ranges::any_of(terms_, is_stay))) {
      open_quantity_ = charge.per;
    }
    // "2 kg at $20" may be $40.
    const auto is_measure = [](const Term& term) {
      return term.is(Kind::number) && !term.is_count() && !is_stay(term);
    };
    const bool by_unit = each || (charge.per.empty() && charge.role == Role::at && !whole);
    if (by_unit && count == one && std::ranges::any_of(terms_, is_measure)) cost_.is_open = true;
    cost_.low = cost_.low + charge.value * low;
    cost_.high = cost_.high + charge.value * high;
    if (each) cost_.unit_price = std::max(cost_.unit_price, charge.value);
    steps_.push_back(low > one ? fmt::format("{} × {}", low.text(), text(charge.value)) : text(charge.value));
  }

  // Beside a total alone, a fee may or may not be part of it.
  void add_fees(bool priced) {
    const bool added = has(terms_, Kind::plus);
    const Cost before = cost_;
    for (const Term& fee : terms_) {
      if (fee.label != Label::fee || fee.said) continue;
      const bool inside = !added && std::ranges::any_of(terms_, [&](const Term& term) {
        return term.is(Kind::included) && term.phrase == fee.phrase;
      });
      const bool share = fee.is(Kind::number);
      const Decimal times = fee.per.empty() ? Decimal(1) : cost_.items * cost_.nights;
      if (!inside || priced)
        cost_.high = cost_.high + (share ? (before.high * fee.value).hundredth() : fee.value * times);
      if (inside || (!priced && !added && !steps_.empty())) continue;
      const Decimal amount = share ? (before.low * fee.value).hundredth()
                                   : fee.value * (fee.per == "night"  ? cost_.nights
                                                  : fee.per == "item" ? cost_.items
                                                                      : Decimal(1));
      cost_.low = cost_.low + amount;
      steps_.push_back(fmt::format("{} {}", text(amount), base::printable(fee.key)));
    }
  }

  void compare_with_totals() {
    for (const Term& total : charges_) {
      if (total.label != Label::total) continue;
      // A stated total settles which reading is meant, unless the parts come to more.
      cost_.high = std::max(total.value, has_discount() ? Decimal() : cost_.low);
      if (total.value > cost_.low || has_discount()) cost_.low = total.value;
      if (total.per.empty() && !cost_.period.empty()) cost_.is_open = true;
    }
  }

  bool has_discount() const { return std::ranges::count(terms_, Label::discount, &Term::label) > 0; }

  // "Was $120, now $90", "$120, 25% off" and "$40 of the $120 total" all cost less than their amounts.
  bool has_one_reading(Decimal sum_of_parts) const {
    const auto may_lower = [&](const Term& term) {
      if (term.is(Kind::fraction) || term.key == "discount" || term.label == Label::discount) return true;
      if (term.label == Label::fee) return is_doubtful_fee(term);
      return term.group == "%" || (is_charge(term) && term.bound != Bound::exact);
    };
    const bool multiplies = !steps_.empty() && steps_[0].contains("×");
    const auto total = std::ranges::find(charges_, Label::total, &Term::label);
    const bool disagrees = prices() > 0 && total != charges_.end() && sum_of_parts != total->value;
    return !cost_.is_open && prices() <= 1 && labelled(Label::total) <= 1 && !disagrees &&
           std::ranges::none_of(terms_, may_lower) &&
           (!multiplies || std::ranges::count_if(terms_, &Term::is_count) <= 1);
  }

  // It may be inside the price already, or waived.
  bool is_doubtful_fee(const Term& fee) const {
    return std::ranges::any_of(terms_, [&](const Term& term) {
      const bool follows = &term > &fee && term.phrase == fee.phrase && term.is_wording();
      return follows || (term.is(Kind::included) && !has(terms_, Kind::plus));
    });
  }

  void read_open_ends() {
    const bool totalled = labelled(Label::total) > 0;
    if (has_discount() && !totalled) cost_.low = cost_.unit_price = Decimal();
    if (!open_quantity_.empty() && !totalled) cost_.period = open_quantity_;
    for (std::size_t index = 0; index < terms_.size(); ++index) {
      if (!terms_[index].is(Kind::plus) && !(terms_[index].is_marker() && terms_[index].negated)) continue;
      const auto rest = terms_.subspan(index + 1);
      const bool amount_follows = !rest.empty() && (rest[0].is(Kind::money) || rest[0].label == Label::fee);
      const bool unpriced_fee =
          std::ranges::any_of(terms_, [](const Term& term) { return term.is(Kind::label) && term.key == "fee"; });
      if (!amount_follows || (unpriced_fee && !has(terms_, Kind::included))) cost_.is_open = true;
    }
  }

  std::span<const Term> terms_;
  Terms charges_;
  Cost cost_;
  std::vector<std::string> steps_;
  std::string open_quantity_;
};

}  // namespace

std::optional<Cost> cost_of(std::span<const Term> terms) { return Bill(terms).run(); }

std::optional<Decimal> times_a_year(std::string_view period) {
  const auto& times = facts("yearly", period);
  return times.empty() ? std::nullopt : Decimal::parse(times[0]);
}

std::string money_text(Decimal amount, std::string_view currency) {
  if (const auto& sign = facts("sign", currency); !sign.empty()) return fmt::format("{}{}", sign[0], amount.text(2));
  std::string code(currency);
  std::ranges::transform(code, code.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
  return amount.text(2) + (code.empty() ? "" : " " + base::printable(code));
}

}  // namespace proofgate::gate::rules
