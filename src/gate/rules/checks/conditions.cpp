#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/context.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/language/literals.hpp"

namespace proofgate::gate::rules {
namespace {

enum class Truth { unknown, holds, fails };

bool is_state(const Term& term) { return term.group == "state"; }
bool is_threshold(const Term& term) {
  return term.is(Kind::money, Kind::number) && (is_ceiling(term.bound) || is_floor(term.bound));
}
bool is_topic(const Term& term) {
  return term.is_content() && !is_state(term) && !is_threshold(term) && !term.is(Kind::all) && !term.harmless &&
         term.key != "full" && !is_listed("holdings", term.key);
}

Truth threshold_truth(const Term& threshold, const Statement& statement) {
  const Terms values = those(
      statement.terms, [&](const Term& term) { return term.kind == threshold.kind && term.group == threshold.group; });
  if (values.size() != 1 || values[0].bound != Bound::exact || values[0].negated) return Truth::unknown;
  return within(values[0].value, threshold.bound, threshold.value) != threshold.negated ? Truth::holds : Truth::fails;
}

// The "failed" of "0 failed" or "failed: 0".
bool is_counted_out(const Terms& terms, const Term& state) {
  const auto is_count_of_it = [&](const Term& term) {
    return term.is(Kind::number) && (term.piece == state.piece || &term == &state + 1) &&
           (&term == &state - 1 || &term == &state + 1);
  };
  const Terms counts = those(terms, is_count_of_it);
  if (counts.size() == 2 && counts[0].piece != counts[1].piece)
    return (counts[0].piece == state.piece ? counts[0] : counts[1]).value == Decimal();
  return state.negated ||
         (!counts.empty() && std::ranges::all_of(counts, [](const Term& count) { return count.value == Decimal(); }));
}

// "87 of 212" or "87/212".
bool has_shortfall(const Terms& terms) {
  const Terms counts = those(terms, [](const Term& term) { return term.is_count() && term.value > Decimal(); });
  if (std::ranges::adjacent_find(counts, std::not_equal_to{}, &Term::value) != counts.end()) return true;
  return std::ranges::any_of(terms, [](const Term& term) {
    const auto [done, all] = base::cut(term.key, "/");
    return (term.is(Kind::name) && !all.empty() && done != all) || (term.group == "%" && term.value < Decimal(100));
  });
}

Truth state_truth(const Term& wanted, const Statement& statement) {
  bool shown = false;
  for (const Term& state : statement.terms) {
    if (!is_state(state)) continue;
    const bool absent = is_counted_out(statement.terms, state);
    const bool is_wanted = path_within(state.key, wanted.key);
    if (is_wanted && absent) return state.negated ? Truth::fails : Truth::unknown;
    if (!is_wanted && !state.harmless && !absent) return wanted.harmless ? Truth::fails : Truth::unknown;
    shown = shown || is_wanted;
  }
  return shown && !has_shortfall(statement.terms) ? Truth::holds : Truth::unknown;
}

bool speaks_of(const Statement& statement, const Terms& topics) {
  return std::ranges::all_of(topics, [&](const Term& topic) {
    return std::ranges::any_of(statement.terms, [&](const Term& term) { return satisfies(topic, term); });
  });
}

// Every statement on the topic has to agree.
Truth context_truth(Context& context, const Term& test, const Terms& topics, std::string& evidence) {
  Truth result = Truth::unknown;
  for (Statement& statement : context) {
    if (statement.hearsay || statement.commands || !speaks_of(statement, topics)) continue;
    const Truth truth = is_state(test) ? state_truth(test, statement) : threshold_truth(test, statement);
    if (truth == Truth::unknown || (result != Truth::unknown && truth != result)) return Truth::unknown;
    result = truth;
    statement.used = statement.tested = true;
    evidence = statement.text();
  }
  return result;
}

}  // namespace

void check_condition(Context& context, const Clause& condition, std::span<const Clause> requests, Findings& findings) {
  const Terms tests = those(condition.terms, [](const Term& term) { return is_state(term) || is_threshold(term); });
  Terms topics = those(condition.terms, is_topic);
  if (topics.empty()) topics = those(condition.terms, [](const Term& term) { return term.is(Kind::noun); });
  // "If it is approved" is about what the request is about.
  if (topics.empty() && requests.size() == 1) {
    topics = those(requests[0].terms, [](const Term& term) {
      return is_topic(term) && !term.is(Kind::money, Kind::attribute) && !term.is_count();
    });
  }
  const bool testable = tests.size() == 1 && !topics.empty() && !(is_state(tests[0]) && tests[0].negated);
  std::string evidence;
  const Truth truth = testable ? context_truth(context, tests[0], topics, evidence) : Truth::unknown;
  const std::string wanted = listed(those(condition.terms, &Term::is_content));
  if (truth == Truth::unknown) {
    findings.question(
        Axis::risk,
        fmt::format("The mandate sets a condition ({}), and nothing shows that it holds. Does it?", wanted));
  } else if (truth == Truth::fails) {
    findings.object(
        Axis::intent, !condition.unsure,
        fmt::format("The mandate's condition ({}) does not hold: the context says {}.", wanted, excerpt(evidence)));
  } else {
    findings.rest_on(evidence);
  }
}

}  // namespace proofgate::gate::rules
