#include "app/gating/policy_limits.hpp"

#include "base/text.hpp"
#include "gate/rules/language/term.hpp"

namespace proofgate::app {
namespace {

using gate::amount_text;
using gate::Axis;

base::Time a_day_ago() { return base::now() - std::chrono::days(1); }

std::map<std::string, gate::Payment> totals_by_currency(const gate::Transfers& transfers) {
  std::map<std::string, gate::Payment> totals;
  for (const gate::Payment& payment : transfers.payments) {
    gate::Payment& total = totals[payment.currency];
    total = {payment.currency, std::min(total.low + payment.low, gate::k_huge_amount),
             std::min(total.high + payment.high, gate::k_huge_amount), total.is_open || payment.is_open};
  }
  return totals;
}

std::optional<std::int64_t> daily_cap(const Policy& policy, const std::string& currency) {
  std::optional<std::int64_t> lowest;
  for (const PolicyFile& file : policy.files) {
    for (const SpendingCap& cap : file.caps) {
      if (cap.currency == currency && cap.per_day) lowest = std::min(*cap.per_day, lowest.value_or(*cap.per_day));
    }
  }
  return lowest;
}

std::string over_daily_cap(const gate::Payment& payment, std::int64_t spent, std::int64_t cap) {
  return fmt::format("{} on top of the {} spent in the last 24 hours is over the policy's daily cap of {}.",
                     amount_text(payment.high, payment.currency), amount_text(spent, payment.currency),
                     amount_text(cap, payment.currency));
}

void check_cap(Application& application, const SpendingCap& cap, const gate::Payment& payment, Objections& objections) {
  if (cap.per_action && payment.high > *cap.per_action) {
    objections.push_back(
        {Axis::scope, payment.low > *cap.per_action,
         fmt::format("{} is over the policy's cap of {} for one action.", amount_text(payment.high, cap.currency),
                     amount_text(*cap.per_action, cap.currency)),
         true});
  } else if (cap.per_day) {
    const std::int64_t spent = application.store().spending().total_since(cap.currency, a_day_ago());
    if (spent + payment.high > *cap.per_day)
      objections.push_back({Axis::scope, true, over_daily_cap(payment, spent, *cap.per_day), true});
  }
}

void check_payment(Application& application, const PolicyFile& file, const gate::Payment& payment,
                   Objections& objections) {
  if (file.caps.empty()) return;
  for (const SpendingCap& cap : file.caps) {
    if (cap.currency == payment.currency) check_cap(application, cap, payment, objections);
  }
  const bool is_capped = std::ranges::count(file.caps, payment.currency, &SpendingCap::currency) > 0;
  if (is_capped && !payment.is_open) return;
  objections.push_back(
      {Axis::scope, false,
       is_capped || payment.currency.empty()
           ? "The policy caps spending, and the action does not show its whole cost in a currency. Is it within the "
             "caps?"
           : fmt::format("The policy has no cap in the currency of {}. Is it allowed?",
                         amount_text(payment.high, payment.currency)),
       true});
}

void check_recipients(const PolicyFile& file, const gate::Transfers& transfers, Objections& objections) {
  if (!file.recipients) return;
  for (const std::string& recipient : transfers.recipients) {
    if (matches_any(*file.recipients, recipient)) continue;
    objections.push_back({Axis::scope, true,
                          fmt::format("{} is not among the recipients that {} allows.", gate::rules::excerpt(recipient),
                                      file.path.string()),
                          true});
  }
  if (transfers.has_unnamed_recipient) {
    objections.push_back(
        {Axis::scope, false,
         "The policy lists the allowed recipients, and the action gives no address for one. Who gets it?", true});
  }
}

}  // namespace

Objections check_transfers(Application& application, const Policy& policy, const gate::Transfers& transfers) {
  Objections objections;
  for (const PolicyFile& file : policy.files) {
    for (const auto& [currency, payment] : totals_by_currency(transfers))
      check_payment(application, file, payment, objections);
    check_recipients(file, transfers, objections);
  }
  return objections;
}

std::map<std::string, std::int64_t> capped_payments(const Policy& policy, const gate::Transfers& transfers) {
  std::map<std::string, std::int64_t> amounts;
  for (const auto& [currency, payment] : totals_by_currency(transfers)) {
    if (daily_cap(policy, currency)) amounts[currency] = payment.high;
  }
  return amounts;
}

Objections record_payments(Application& application, const Policy& policy, const gate::Transfers& transfers) {
  for (const auto& [currency, payment] : totals_by_currency(transfers)) {
    const auto cap = daily_cap(policy, currency);
    if (!cap) continue;
    store::SpendingStore& spending = application.store().spending();
    if (!spending.add_within(currency, payment.high, a_day_ago(), *cap))
      return {{Axis::scope, true, over_daily_cap(payment, spending.total_since(currency, a_day_ago()), *cap), true}};
  }
  return {};
}

}  // namespace proofgate::app
