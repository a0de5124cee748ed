#include <algorithm>
#include <ranges>

#include "gate/rules/language/clauses.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// A preposition gives its role to what follows it, and a Japanese particle to what precedes it.
template <typename Range>
void spread_roles(Range&& terms, bool japanese) {
  Role role = Role::none;
  for (Term& term : terms) {
    if (term.is(Kind::role) && (term.language == Language::japanese) == japanese) {
      role = base::enum_named<Role>(term.key).value();
    } else if (term.is(Kind::role, Kind::pause, Kind::stop) && term.key != ":") {
      role = Role::none;
    } else if (term.is_content() && term.role == Role::none) {
      term.role = role;
    }
  }
}

// A verb that is not its clause's verb keeps its senses in `group`, and other grammar becomes a word to account for.
void demote(Term& term) {
  if (const auto brought = term.is(Kind::verb) ? brought_by(term) : std::nullopt;
      brought && brought->group == "medium") {
    term = *brought;
  } else if (term.is(Kind::verb)) {
    term.group = std::exchange(term.key, stem(lower_case(term.text), term.language));
  } else if (term.is(Kind::negation, Kind::condition, Kind::reservation, Kind::correction)) {
    term.kind = Kind::alarm;
  } else if (term.is(Kind::reason) && term.key != "self") {
    term.kind = Kind::word;
  }
}

bool is_amount(const Term& term) { return !term.said && (term.is(Kind::money) || term.key == "asset"); }

}  // namespace

std::optional<Term> brought_by(const Term& verb) {
  if (verb.group.empty()) return std::nullopt;
  const Term meaning = english_term(spaced(verb.group));
  Term word = verb;
  std::tie(word.kind, word.key, word.group) = std::tie(meaning.kind, meaning.key, meaning.group);
  return word;
}

Terms content_of(Terms terms) {
  spread_roles(terms, false);
  spread_roles(terms | std::views::reverse, true);
  Terms content;
  std::optional<Term> negation;
  for (Term& term : terms) {
    if (term.is(Kind::negation) && term.language != Language::japanese && !negation) {
      negation = term;
      continue;
    }
    demote(term);
    if (!term.is_content() && !term.is_marker()) continue;
    if (negation) term.negated = !term.negated;
    negation.reset();
    // "4 chairs" and "red 4 chairs" count; "Slate 11" names.
    const bool follows_word = !content.empty() && content.back().phrase == term.phrase &&
                              (content.back().is_wording() || content.back().is(Kind::name));
    if (term.is(Kind::number) && term.key.empty() && !follows_word &&
        (term.role != Role::at || term.language == Language::japanese))
      term.key = "counted";
    content.push_back(std::move(term));
  }
  if (negation) content.push_back({.kind = Kind::alarm, .key = "not", .text = negation->text});
  return content;
}

Terms antecedent_in(const Clause& clause) {
  // Chains of "it" would otherwise copy ever more terms.
  const auto first = std::span(clause.terms).first(std::min<std::size_t>(clause.terms.size(), 64));
  return those(first, [](const Term& term) { return !term.is(Kind::pronoun) || term.quoted; });
}

void settle_sense(Senses& verb, const Terms& terms, Voice voice) {
  // "Get" and "need" are a purchase beside a sum, or beside a quantity that the user asks for.
  const bool buys = has(terms, Kind::money) || (voice == Voice::user && std::ranges::any_of(terms, &Term::is_count));
  if (verb.has("read") && verb.has("buy")) verb = Senses(buys ? "buy|book" : "read");
  if (!verb.has("pay") || verb.has("buy")) return;
  const bool of_funds = has(terms, Kind::number) &&
                        std::ranges::any_of(terms, [](const Term& term) { return is_listed("holdings", term.key); });
  const bool sends_bill = verb.has("send") && std::ranges::any_of(terms, [](const Term& term) {
                            return term.key == "invoic" && !term.said && term.role == Role::none;
                          });
  if (!sends_bill && (of_funds || std::ranges::any_of(terms, is_amount))) {
    verb = Senses("pay");
  } else {
    verb.drop("pay");
  }
}

}  // namespace proofgate::gate::rules
