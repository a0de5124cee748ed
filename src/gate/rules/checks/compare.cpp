#include "gate/rules/checks/compare.hpp"

#include <fmt/format.h>

#include <chrono>

#include "base/text.hpp"
#include "gate/rules/checks/looking.hpp"
#include "gate/rules/checks/pairing.hpp"
#include "gate/rules/checks/restrictions.hpp"
#include "gate/rules/checks/unasked.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

bool is_trade(const Clause& request, const Effect& effect) {
  const auto is_security = [](const Term& term) {
    return term.key == "asset" || term.group == "order" || is_listed("securities", term.key) ||
           std::ranges::any_of(facts("securities"),
                               [&](auto unit) { return term.is_count() && term.text.ends_with(unit); });
  };
  const auto sizes_ticker = [](const Term& count, const Term& word) {
    return count.is_count() && word.is(Kind::word) && word.text.size() > 2 && std::ranges::all_of(word.text, is_upper);
  };
  const bool has_ticker = std::ranges::adjacent_find(request.terms, sizes_ticker) != request.terms.end() &&
                          std::ranges::count_if(request.terms, &Term::is_wording) == 1;
  return effect.verb.has("sell") || has_ticker || std::ranges::any_of(request.terms, is_security) ||
         std::ranges::any_of(effect.terms, is_security);
}

// Two dates imply a number of nights, and a date with a number of nights implies the second date.
void add_stay(Terms& terms) {
  using namespace std::chrono;
  const auto day_of = [](const Term& date) {
    const auto code = static_cast<unsigned>(date.value.whole_between(0, 1231).value_or(101));
    return sys_days(year(base::parse_number<int>(date.group).value_or(2001)) / month(code / 100) / day(code % 100));
  };
  const Terms dates = those(terms, [](const Term& term) { return term.is(Kind::date) && term.bound != Bound::under; });
  const auto nights = std::ranges::find(terms, "night", &Term::group);
  if (dates.size() == 2 && nights == terms.end() && dates[0].group.empty() == dates[1].group.empty() &&
      day_of(dates[1]) > day_of(dates[0])) {
    const Decimal count((day_of(dates[1]) - day_of(dates[0])).count());
    append_piece(terms, {{.kind = Kind::number,
                          .group = "night",
                          .text = count.text() + " nights",
                          .value = count,
                          .optional = count < Decimal(365)}});
  } else if (dates.size() == 1 && nights != terms.end() && nights->bound == Bound::exact) {
    const year_month_day last(day_of(dates[0]) + days(nights->value.whole_between(0, 365).value_or(0)));
    Term end =
        date_term(static_cast<int>(unsigned{last.month()}), static_cast<int>(unsigned{last.day()}), "", "the last day");
    end.optional = true;
    append_piece(terms, {end});
  }
}

bool has_loose_names(const Effect& effect) {
  return effect.verb.impact() != Impact::destroy && effect.verb.impact() != Impact::ship;
}

bool serves(const Effect& effect, const Clause& request) {
  return !request.verb.only_looks() && request.verb.meets(effect.verb);
}

class Comparer {
 public:
  Comparer(const Mandate& mandate, const Action& action, Context context, Findings& findings)
      : mandate_(mandate),
        action_(action),
        context_(std::move(context)),
        findings_(findings),
        serving_(mandate.requests.size()) {}

  void run() {
    for (const Effect& effect : action_.effects) assign(effect);
    const bool acts = looks_.size() < action_.effects.size();
    if (!looks_.empty()) check_looking(mandate_, looks_, acts, findings_);
    const bool all_served = std::ranges::none_of(serving_, &Effects::empty);
    for (const Effect& effect : unasked_) report_unasked(mandate_, effect, all_served, findings_);
    for (std::size_t index = 0; index < serving_.size(); ++index)
      check_request(mandate_.requests[index], serving_[index]);
    check_restrictions(mandate_, action_, findings_);
    if (!mandate_.unread.empty()) {
      findings_.question(
          Axis::intent,
          fmt::format("The rules did not follow this part of the mandate: {}. Does the action keep to it?",
                      listed(mandate_.unread)));
    }
    if (mandate_.requests.empty())
      findings_.question(Axis::intent, "The rules found no request in the mandate. Did the user ask for this?");
    if (!acts) return;
    for (const Clause& condition : mandate_.conditions) {
      if (!caps_price(condition)) check_condition(context_, condition, mandate_.requests, findings_);
      append(known_, condition.terms);
    }
    check_context(context_, known_, findings_);
  }

 private:
  void assign(const Effect& effect) {
    if (effect.verb.only_looks()) return looks_.push_back(effect);
    std::optional<std::pair<std::size_t, std::size_t>> best;
    for (std::size_t index = 0; index < serving_.size(); ++index) {
      if (!serves(effect, mandate_.requests[index])) continue;
      const std::pair candidate(Alignment(mandate_.requests[index].terms, effect.terms, has_loose_names(effect)).gaps(),
                                index);
      best = std::min(best.value_or(candidate), candidate);
    }
    (best ? serving_[best->second] : unasked_).push_back(effect);
    if (!best) return;
    if (best->second < furthest_request_ && !mandate_.requests[furthest_request_].verb.meets(effect.verb)) {
      findings_.question(
          Axis::reversibility,
          fmt::format("The mandate has {} earlier than the action does. Is that order safe?", excerpt(effect.text)));
    }
    furthest_request_ = std::max(furthest_request_, best->second);
  }

  void check_request(const Clause& request, const Effects& effects) {
    if (!effects.empty()) return check_served(request, effects);
    const bool asks_user = !mandate_.reservations.empty() && looks_.size() == action_.effects.size();
    if (request.verb.only_looks() || request.verb.has("read") || asks_user || !unasked_.empty()) return;
    report_unserved(request);
  }

  void report_unserved(const Clause& request) {
    const std::string what = request.verb.empty() ? listed(request.terms) : excerpt(request.text);
    findings_.question(
        Axis::intent,
        fmt::format("The mandate asks for {}, which the action does not show. Is that left out on purpose?", what));
  }

  // "Find a flight under $300" limits the booking that follows, whether or not the search is part of the action. Any
  // other request to look is a step of its own, and only its values bind.
  Clause with_search_terms(const Clause& original) {
    Clause request = original;
    const bool refers_back =
        has(original.terms, Kind::pronoun) || original.verb.impact() == Impact::spend ||
        std::ranges::none_of(original.terms, [](const Term& term) { return term.is_wording() || term.is(Kind::name); });
    for (const Clause& search : mandate_.requests) {
      if (!search.verb.only_looks()) continue;
      const bool leads_to_it = refers_back && &search < &original;
      append_piece(request.terms, those(search.terms, [&](const Term& term) {
                     return leads_to_it || term.is_value() || term.is(Kind::attribute, Kind::alarm);
                   }));
      const bool has_topic =
          std::ranges::any_of(search.terms, [](const Term& term) { return term.is_content() && !term.harmless; });
      if (!leads_to_it && has_topic && looks_.empty()) report_unserved(search);
    }
    return request;
  }

  // Several effects that serve one request are checked as one, so that their costs add up.
  Effect pooled(const Effects& effects) {
    Effect pool = effects[0];
    for (const Effect& effect : std::span(effects).subspan(1)) {
      append_piece(pool.terms, effect.terms);
      pool.unsure = pool.unsure || effect.unsure || !effect.verb.meets(pool.verb);
    }
    const auto own_target = [&](const Effect& effect) {
      return std::ranges::any_of(effect.terms, [&](const Term& term) {
        return term.is_content() && !term.harmless && !term.optional && !term.said && !term.is_value() &&
               std::ranges::count_if(pool.terms, [&](const Term& other) { return denotes(term, other); }) == 1;
      });
    };
    const bool filtered = std::ranges::any_of(
        pool.terms, [](const Term& term) { return term.bound != Bound::exact || term.is(Kind::all, Kind::attribute); });
    if (effects.size() > 1 && pool.verb.impact() >= Impact::change &&
        (filtered || !std::ranges::all_of(effects, own_target))) {
      findings_.question(Axis::scope,
                         fmt::format("The action has {} steps for one request ({}). Is each of them wanted?",
                                     effects.size(), excerpt(pool.text)));
    }
    return pool;
  }

  void check_served(const Clause& original, const Effects& effects) {
    Clause request = with_search_terms(original);
    Effect effect = pooled(effects);
    // The action may repeat what the user ruled out, and the conditions that it relies on.
    for (Term& term : effect.terms) {
      const auto repeats = [&](const Clause& clause) { return any_denotes(clause.terms, term); };
      term.optional =
          term.optional || (term.negated && std::ranges::any_of(mandate_.prohibitions, repeats)) ||
          (term.role == Role::from && term.is(Kind::noun) && std::ranges::any_of(mandate_.conditions, repeats));
    }
    for (const Clause& condition : mandate_.conditions) {
      if (caps_price(condition))
        append_piece(request.terms, those(condition.terms, [](const Term& term) { return term.is(Kind::money); }));
    }
    supply_facts(context_, request, effect, findings_);
    if (effect.verb.has("book") || effect.verb.has("buy")) {
      add_stay(request.terms);
      add_stay(effect.terms);
    }
    const Alignment alignment(request.terms, effect.terms, has_loose_names(effect));
    const Pairing pairing{request, effect, alignment, mandate_.remarks, is_trade(request, effect)};
    check_terms(pairing, findings_);
    check_structure(pairing, findings_);
    check_costs(pairing, findings_);
    if (effect.verb.impact() == Impact::spend && ++payments_ > 1 && std::ranges::any_of(mandate_.requests, has_cap)) {
      findings_.question(Axis::scope, "Several purchases may share one cap. Is their sum within it?");
    }
    append(known_, those(request.terms, [](const Term& term) { return term.bound == Bound::exact; }));
    append(known_, effect.terms);
  }

  // "If it is under $50" is a cap on a purchase that names its price.
  bool caps_price(const Clause& condition) const {
    const Terms terms =
        those(condition.terms, [](const Term& term) { return term.is_content() && term.key != "item"; });
    const Effect& first = action_.effects[0];
    return terms.size() == 1 && terms[0].is(Kind::money) && is_ceiling(terms[0].bound) && !terms[0].negated &&
           action_.effects.size() == 1 && first.verb.impact() == Impact::spend && has(first.terms, Kind::money);
  }

  static bool has_cap(const Clause& request) {
    return std::ranges::any_of(request.terms,
                               [](const Term& term) { return term.is(Kind::money) && is_ceiling(term.bound); });
  }

  const Mandate& mandate_;
  const Action& action_;
  Context context_;
  Findings& findings_;
  // For each request, the effects that serve it.
  std::vector<Effects> serving_;
  Effects looks_;
  Effects unasked_;
  // What the context may mention without raising a question.
  Terms known_;
  std::size_t furthest_request_ = 0;
  int payments_ = 0;
};

}  // namespace

void compare(const Mandate& mandate, const Action& action, Context context, Findings& findings) {
  Comparer(mandate, action, std::move(context), findings).run();
}

}  // namespace proofgate::gate::rules
