#include "gate/rules/checks/matching.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/vocabulary.hpp"

namespace proofgate::gate::rules {
namespace {

bool equal_ignoring_case(std::string_view first, std::string_view second) {
  return first.size() == second.size() && base::ascii_lower(first) == base::ascii_lower(second);
}

bool units_agree(const Term& asked, const Term& done) {
  if (asked.group == done.group) return true;
  return (asked.group.empty() || done.group.empty()) && base::contains(facts("unspoken"), asked.group + done.group);
}

bool value_fits(const Term& asked, const Term& done) {
  if (done.bound != Bound::exact) return done.bound == asked.bound && done.value == asked.value;
  return within(done.value, asked.bound, asked.value);
}

bool amount_fits(const Term& asked, const Term& done) {
  if (asked.is(Kind::number) && done.is(Kind::number)) {
    // "Size 10" is not ten of them.
    const bool miscounts =
        done.is_count() && asked.key.empty() && asked.language == Language::english && asked.role != Role::to;
    return !miscounts && units_agree(asked, done) && value_fits(asked, done);
  }
  // Caps are for the check of costs.
  if (asked.bound != Bound::exact || done.bound != Bound::exact || asked.value != done.value) return false;
  const bool plain_sum = done.label == Label::total && done.group.empty();
  if (asked.is(Kind::number)) return asked.group.empty() && (!asked.is_count() || asked.role == Role::at || plain_sum);
  if (done.is(Kind::number)) return done.group.empty() && (!done.is_count() || done.role == Role::at);
  const bool same_period = asked.per == done.per || (asked.per + done.per == "item" && asked.label != Label::total &&
                                                     done.label != Label::total);
  return (asked.group == done.group || asked.group.empty() || done.group.empty()) && same_period &&
         (asked.label == Label::fee) == (done.label == Label::fee) && done.label != Label::discount;
}

bool date_fits(const Term& asked, const Term& done) {
  if (!asked.group.empty() && !done.group.empty() && asked.group != done.group) return false;
  // Without a year, January may come after December.
  const Decimal three_months(300);
  return value_fits(asked, done) && done.value < asked.value + three_months && asked.value < done.value + three_months;
}

// A longer one may be a key or a wallet, in which letter case counts.
constexpr std::size_t k_longest_plain_name = 24;

bool name_fits(const Term& asked, const Term& done) {
  if (asked.is(Kind::money, Kind::date, Kind::time) || done.is(Kind::money, Kind::date, Kind::time)) return false;
  if (asked.bound != Bound::exact || done.bound != Bound::exact) return false;
  const std::string& first = asked.is(Kind::name) ? asked.key : asked.text;
  const std::string& second = done.is(Kind::name) ? done.key : done.text;
  // "The logs" are the *.log files.
  if (asked.plural || asked.language != Language::english) {
    if (asked.is(Kind::noun, Kind::attribute) && second == "." + asked.key) return true;
  }
  const bool exact = done.literal || first.contains('/') || first.size() > k_longest_plain_name;
  return exact ? first == second : equal_ignoring_case(first, second);
}

// Stems would make Jan of Jane.
bool same_proper_name(const Term& asked, const Term& done) {
  const bool unknown = asked.is(Kind::word) && done.is(Kind::word) && !asked.harmless;
  const bool english = asked.language == Language::english && done.language == Language::english;

  const auto bare = [](std::string_view text) {
    return base::ascii_lower(text.substr(0, text.size() - (text.ends_with("'s") ? 2 : text.ends_with('s') ? 1 : 0)));
  };
  const bool named =
      (asked.is_capitalised() && done.is_capitalised()) || asked.role == Role::to || done.role == Role::to;
  return !unknown || !english || !named || bare(asked.text) == bare(done.text);
}

bool in_part_of_day(const Term& asked, const Term& time) {
  const auto& hours = facts("hours", asked.key);
  return hours.size() == 2 && time.bound == Bound::exact && time.value >= *Decimal::parse(hours[0]) &&
         time.value <= *Decimal::parse(hours[1]);
}

bool attribute_fits(const Term& asked, const Term& done) {
  if (asked.group == "daytime" && done.is(Kind::time)) return in_part_of_day(asked, done);
  if (asked.group == "month" && done.is(Kind::date)) return done.key.starts_with(fmt::format("{:0>2}-", asked.key));
  if (!done.is(Kind::attribute)) return done.is_wording() && equal_ignoring_case(asked.text, done.text);
  if (asked.group == "weekday" && done.group == "weekday" && asked.bound == Bound::at_most &&
      done.bound == Bound::exact) {
    // A day further back may well be in the week after.
    return done.key[0] <= asked.key[0] && asked.key[0] - done.key[0] <= 2;
  }
  const bool in_time = asked.bound == done.bound || (done.bound == Bound::exact && asked.bound == Bound::at_most);
  return asked.group == done.group && path_within(done.key, asked.key) && in_time;
}

bool is_year(std::string_view text) {
  return text.size() == 4 && text.starts_with("20") && std::ranges::all_of(text, is_digit);
}

// Such a term answers one term only: the second $50 is a second payment.
bool is_single_use(const Term& term) {
  return !term.said && (term.is(Kind::number, Kind::money) || term.is(Kind::address));
}

}  // namespace

bool denotes(const Term& asked, const Term& done) {
  if (asked.is(Kind::name) || done.is(Kind::name))
    return name_fits(asked, done) || (asked.is(Kind::address) && asked.key == done.key);
  if (asked.is(Kind::number, Kind::money)) return done.is(Kind::number, Kind::money) && amount_fits(asked, done);
  if (asked.is(Kind::attribute)) return attribute_fits(asked, done);
  if (asked.is_wording() && done.is(Kind::attribute)) return equal_ignoring_case(asked.text, done.text);
  if (asked.is_wording() && done.is_wording()) {
    const bool synonyms =
        asked.is(Kind::verb) && done.is(Kind::verb) && asked.group == done.group && !Senses(asked.group).only_looks();
    return synonyms || equal_ignoring_case(asked.text, done.text) ||
           (asked.key == done.key && !asked.key.empty() && same_proper_name(asked, done));
  }
  if (asked.kind != done.kind) return false;
  if (asked.is(Kind::date)) return date_fits(asked, done);
  if (asked.is(Kind::time)) return value_fits(asked, done);
  if (asked.key == "fee") return equal_ignoring_case(asked.text, done.text);
  if (asked.group == "site") return path_within(done.key, asked.key) && !done.key.contains("..");
  return asked.key == done.key;
}

bool satisfies(const Term& asked, const Term& done) { return asked.negated == done.negated && denotes(asked, done); }

bool same_sort(const Term& first, const Term& second) {
  if (first.kind != second.kind) return false;
  if (first.is(Kind::number)) return units_agree(first, second) || (first.key == "asset" && second.key == "asset");
  if (first.is(Kind::attribute, Kind::address)) return first.group == second.group;
  return first.is(Kind::money, Kind::date, Kind::time, Kind::name);
}

bool is_marked(const Term& term) { return term.is(Kind::alarm) || is_listed("marked", base::cut(term.key, "/").first); }

bool any_denotes(std::span<const Term> terms, const Term& term) {
  return std::ranges::any_of(terms, [&](const Term& other) { return denotes(other, term); });
}

Alignment::Alignment(std::span<const Term> asked, std::span<const Term> done, bool loose_names)
    : asked_(asked), done_(done), answers_(asked.size()), sources_(done.size()) {
  for (const Term& term : asked) link_best(term);
  for (const Term& term : done) {
    if (!source_of(term)) link_rest(term);
    if (!source_of(term) && term.is(Kind::name)) link_path(term);
    if (!source_of(term) && loose_names) link_parts(term, asked, false);
  }
  for (const Term& term : asked) {
    if (!answer_to(term) && loose_names) link_parts(term, done, true);
  }
}

void Alignment::link(const Term& asked, const Term& done) {
  if (!answer_to(asked)) answers_[&asked - asked_.data()] = &done;
  if (!source_of(done)) sources_[&done - done_.data()] = &asked;
}

void Alignment::link_best(const Term& asked) {
  const Term* best = nullptr;
  int best_score = -1;
  for (const Term& done : done_) {
    // An address or a limit in a message's text binds nothing.
    if (done.said && ((asked.is(Kind::address) && asked.group != "site") || (done.optional && asked.is_value())))
      continue;
    if ((source_of(done) && is_single_use(done)) || !satisfies(asked, done)) continue;
    const int score = (done.said ? 0 : 4) + (source_of(done) ? 0 : 2) + (done.role == asked.role ? 1 : 0);
    if (score > best_score) std::tie(best, best_score) = std::pair(&done, score);
  }
  if (best) link(asked, *best);
  // "My ETH" is what "3.2 ETH" is an amount of, and an address shows that the medium is email.
  for (const Term& done : done_) {
    const bool implied =
        (asked.is(Kind::noun) && done.is(Kind::number)) || (asked.group == "medium" && done.is(Kind::address));
    if (implied && !answer_to(asked) && !asked.negated && done.group == asked.key)
      answers_[&asked - asked_.data()] = &done;
  }
}

void Alignment::link_rest(const Term& done) {
  if (is_single_use(done)) return;
  for (const Term& asked : asked_) {
    const bool implied =
        (done.is(Kind::noun) && asked.is(Kind::number)) || (done.group == "medium" && asked.is(Kind::address));
    if (implied && !done.negated && asked.group == done.key) sources_[&done - done_.data()] = &asked;
    if (!satisfies(asked, done) || (asked.is(Kind::attribute) && !done.is(Kind::attribute))) continue;
    sources_[&done - done_.data()] = &asked;
    if (!done.said) link(asked, done);
  }
}

// Every part of the name must be among the words, or api-gateway would pass for "the api".
void Alignment::link_parts(const Term& name, std::span<const Term> words, bool name_is_asked) {
  if (name.parts.size() < 2 || name.negated || name.literal || (name_is_asked && name.text.contains('.'))) return;
  std::vector<const Term*> found;
  for (const std::string& part : name.parts) {
    const auto word = std::ranges::find_if(words, [&](const Term& term) {
      return !term.negated &&
             (term.is(Kind::number) ? term.text == part : term.key == part || equal_ignoring_case(term.text, part));
    });
    if (word != words.end()) {
      found.push_back(&*word);
    } else if (!name_is_asked && is_year(part) && name.text.contains('.') && !has(words, Kind::number, Kind::date)) {
      continue;
    } else if (name_is_asked || &part != &name.parts.back() || !base::contains(facts("documents"), part)) {
      return;
    }
  }
  for (const Term* word : found) name_is_asked ? link(name, *word) : link(*word, name);
}

// logs/*.log is "the .log files in logs", and logs/* is "what is in logs".
void Alignment::link_path(const Term& path) {
  const std::size_t slash = path.key.rfind('/');
  if (slash == std::string::npos || slash == 0 || path.negated) return;
  const auto named = [&](std::string_view text) {
    Term part = name_term(text, Language::english);
    part.literal = true;
    return std::ranges::find_if(asked_, [&](const Term& term) { return satisfies(term, part); });
  };
  const auto folder = named(std::string_view(path.key).substr(0, slash));
  const auto file = named(std::string_view(path.key).substr(slash + 1));
  if (folder == asked_.end()) return;
  if (file != asked_.end() && file != folder && folder->role != Role::none) {
    link(*file, path);
    link(*folder, path);
  } else if (path.key.ends_with("/*")) {
    link(*folder, path);
  }
}

std::size_t Alignment::gaps() const {
  return std::ranges::count_if(asked_, [this](const Term& term) { return !term.optional && !answer_to(term); }) +
         std::ranges::count_if(done_, [this](const Term& term) { return !term.optional && !source_of(term); });
}

}  // namespace proofgate::gate::rules
