#include "gate/rules/checks/matching.hpp"

#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

bool equal_ignoring_case(std::string_view first, std::string_view second) {
  return first.size() == second.size() && lower_case(first) == lower_case(second);
}

// An account number with and without its dashes. A program would take them for two names.
bool differ_by_dashes(const Term& dashed, const Term& plain) {
  constexpr int k_shortest_account = 6;
  if (!dashed.is(Kind::name) || !plain.is(Kind::name, Kind::number) || dashed.literal || plain.literal) return false;
  std::string joined = dashed.text;
  std::erase(joined, '-');
  return joined == plain.text && std::ranges::count_if(joined, is_digit) >= k_shortest_account &&
         std::ranges::all_of(joined, is_identifier);
}

bool name_fits(const Term& asked, const Term& done) {
  // A longer one may be a key or a wallet, in which letter case counts.
  constexpr std::size_t k_longest_plain_name = 24;
  if (asked.is(Kind::money, Kind::date) || done.is(Kind::money, Kind::date)) return false;
  if (asked.bound != done.bound) return false;
  if (differ_by_dashes(asked, done) || differ_by_dashes(done, asked)) return true;
  const std::string& first = asked.is(Kind::name) ? asked.key : asked.text;
  const std::string& second = done.is(Kind::name) ? done.key : done.text;
  const bool exact = done.literal || first.contains('/') || first.size() > k_longest_plain_name;
  return exact ? first == second : equal_ignoring_case(first, second);
}

bool value_fits(const Term& asked, const Term& done) {
  if (asked.is_count() != done.is_count()) return false;
  const bool names_no_currency = done.is(Kind::money) && done.group.empty();
  if (asked.group != done.group && !names_no_currency) return false;
  return asked.bound == done.bound && asked.value == done.value && asked.per == done.per &&
         (asked.label >= Label::fee ? asked.label == done.label : done.label < Label::fee);
}

bool is_one(const Term& term) { return term.is_count() && term.value == Decimal(1) && term.bound == Bound::exact; }

class Matcher {
 public:
  Matcher(const Clause& request, const Effect& effect) : request_(request), effect_(effect) {}

  bool run() {
    for (const Term& asked : request_.terms) {
      const auto done = std::ranges::find_if(effect_.terms, [&](const Term& term) {
        return !is_linked(term) && is_same(asked, term) && has_same_role(asked, term);
      });
      if (done != effect_.terms.end()) links_.push_back({&asked, &*done});
    }
    const auto is_settled = [this](const Term& term) { return is_linked(term) || goes_without_saying(term); };
    return std::ranges::all_of(request_.terms, is_settled) && std::ranges::all_of(effect_.terms, is_settled) &&
           keeps_order();
  }

 private:
  struct Link {
    const Term* asked;
    const Term* done;
  };

  bool is_linked(const Term& term) const {
    return std::ranges::any_of(links_, [&](const Link& link) { return link.asked == &term || link.done == &term; });
  }

  bool destroys() const { return effect_.verb.impact() == Impact::destroy; }

  // What a message says is never compared: its pronouns and its tense are not among its terms.
  bool is_same(const Term& asked, const Term& done) const {
    if (done.said || asked.negated != done.negated || !denotes(asked, done)) return false;
    if (asked.is_value() || done.optional) return true;
    if (asked.bound != done.bound) return false;
    if (asked.is(Kind::name) || done.is(Kind::name)) return true;
    // In `item="lamp", qty=2` the count makes the plural.
    const bool counted = effect_.structured && std::ranges::any_of(effect_.terms, &Term::is_count);
    if (counted && equal_ignoring_case(asked.text, done.text + "s")) return true;
    if (equal_ignoring_case(asked.text, done.text)) return true;
    return !asked.is(Kind::word, Kind::verb) && asked.plural == done.plural && !asked.text.ends_with("'s") &&
           !done.text.ends_with("'s");
  }

  // A call or a command has fewer prepositions than a sentence.
  bool has_same_role(const Term& asked, const Term& done) const {
    if (asked.role == done.role) return true;
    if (asked.is(Kind::money) && effect_.verb.impact() == Impact::spend) return !is_direction(asked.role);
    if (!effect_.structured) return false;
    if (done.role == Role::to) {
      return asked.role == Role::none && &asked == request_.terms.data() && !asked.is_value() &&
             std::ranges::find(request_.terms, Role::to, &Term::role) == request_.terms.end();
    }
    if (done.role == Role::from)
      return asked.role == Role::none && (effect_.verb.has("move") || effect_.verb.has("copy"));
    if (asked.role == Role::from || (done.role != Role::none && done.role != Role::at)) return false;
    if (asked.is(Kind::number, Kind::money)) return asked.role == Role::against;
    return !destroys() && asked.role != Role::none;
  }

  static bool is_direction(Role role) { return role == Role::to || role == Role::from || role == Role::by; }

  bool goes_without_saying(const Term& term) const {
    if (term.optional || term.is(Kind::pronoun)) return true;
    if (is_one(term)) return std::ranges::none_of(request_.terms, &Term::plural);
    if (term.negated) return is_excluded_by_rival(term);
    if (term.plural || term.said) return false;
    if (term.group == "medium") {
      return std::ranges::any_of(links_, [&](const Link& link) { return link.done->group == term.key; });
    }
    return term.is_generic() && only_names_sort(term);
  }

  // "To staging, not production".
  bool is_excluded_by_rival(const Term& negated) const {
    return negated.is(Kind::attribute) && std::ranges::any_of(links_, [&](const Link& link) {
             return same_sort(negated, *link.done) && !link.done->negated && !denotes(negated, *link.done);
           });
  }

  // "The branch main" and "main" are one thing. "Bob's file" and "Bob" are not, nor "the branch x" and `rm x`.
  bool only_names_sort(const Term& generic) const {
    const bool is_asked = std::ranges::any_of(request_.terms, [&](const Term& term) { return &term == &generic; });
    const bool contested = std::ranges::any_of(is_asked ? effect_.terms : request_.terms, [&](const Term& term) {
      return term.is_generic() && !is_linked(term) && (destroys() || !term.optional);
    });
    return !contested && std::ranges::any_of(links_, [&](const Link& link) {
      const Term& own = is_asked ? *link.asked : *link.done;
      const Term& other = is_asked ? *link.done : *link.asked;
      const bool identifies = other.is(Kind::name, Kind::address) || (other.is(Kind::number) && !destroys());
      return identifies && (own.phrase == generic.phrase || (effect_.structured && !is_asked));
    });
  }

  // Prose keeps all its terms in order and in their phrases. Arguments may come in any order, unless only their
  // order tells them apart.
  bool keeps_order() const {
    for (auto first = links_.begin(); first != links_.end(); ++first) {
      const auto is_displaced = [&](const Link& second) {
        return effect_.structured ? is_displaced_argument(*first, second) : is_displaced_word(*first, second);
      };
      if (std::any_of(first + 1, links_.end(), is_displaced)) return false;
    }
    return true;
  }

  static bool is_displaced_word(const Link& first, const Link& second) {
    return first.done > second.done ||
           (first.asked->phrase == second.asked->phrase) != (first.done->phrase == second.done->phrase) ||
           (first.asked->piece == second.asked->piece) != (first.done->piece == second.done->piece);
  }

  bool is_displaced_argument(const Link& first, const Link& second) const {
    const auto is_label = [](const Term& term) { return term.is_wording() || term.is(Kind::name); };
    const bool described = first.asked->phrase == second.asked->phrase;
    // "Version 5" is not `app=5, version=2`, and a count belongs to its own item of a list.
    if (first.done->optional || second.done->optional)
      return described && second.done->is(Kind::number) && first.done->phrase != second.done->phrase;
    if (described && first.asked->is_count() && first.done->piece != second.done->piece) return true;
    if (first.done->phrase == second.done->phrase && first.done > second.done) return true;
    const bool alike = same_sort(*first.asked, *second.asked) || (is_label(*first.asked) && is_label(*second.asked));
    if (!alike || first.done->role != second.done->role || first.asked->is_generic() || second.asked->is_generic())
      return false;
    // "The old logs" are fewer than `rm old logs`.
    return first.done > second.done || (described && destroys());
  }

  const Clause& request_;
  const Effect& effect_;
  // In the request's order.
  std::vector<Link> links_;
};

}  // namespace

bool denotes(const Term& asked, const Term& done) {
  if (asked.is(Kind::name) || done.is(Kind::name)) return name_fits(asked, done);
  if (asked.is(Kind::number, Kind::money)) return asked.kind == done.kind && value_fits(asked, done);
  if (asked.is_wording() && done.is_wording())
    return equal_ignoring_case(asked.text, done.text) || (asked.key == done.key && !asked.key.empty());
  if (asked.kind != done.kind) return false;
  if (asked.is(Kind::attribute)) return asked.group == done.group && path_within(done.key, asked.key);
  return asked.is_marker() ? equal_ignoring_case(asked.text, done.text) : asked.key == done.key;
}

bool any_denotes(std::span<const Term> terms, const Term& term) {
  return std::ranges::any_of(terms, [&](const Term& other) { return denotes(other, term); });
}

bool same_sort(const Term& first, const Term& second) {
  if (first.kind != second.kind) return false;
  if (first.is(Kind::number, Kind::date, Kind::attribute, Kind::address)) return first.group == second.group;
  return first.is(Kind::money, Kind::name);
}

bool repeats(const Clause& request, const Effect& effect) {
  const bool both_look = request.verb.only_looks() && effect.verb.only_looks();
  return (both_look || request.verb.meets(effect.verb)) && Matcher(request, effect).run();
}

Terms words_left_out(const Clause& request, const Effect& effect) {
  return those(request.terms, [&](const Term& asked) {
    const auto answers = [&](const Term& done) { return denotes(asked, done); };
    return asked.is_content() && !asked.is(Kind::money) && !asked.harmless && !asked.optional &&
           std::ranges::none_of(effect.terms, answers);
  });
}

}  // namespace proofgate::gate::rules
