#include "gate/rules/language/reader.hpp"

#include <re2/re2.h>

#include <numeric>

#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

void join_text(Term& term, const Term& next) {
  const bool tight = next.language == Language::japanese || next.text.size() == 1 || term.text.size() == 1;
  term.text += (tight && !next.is(Kind::unit, Kind::currency) ? "" : " ") + next.text;
}

// Whether `next` goes on the number that `last` is part of: "two hundred", "hundred fifty", "1万2千", "twenty five".
bool continues_number(const Term& last, const Term& next) {
  if (next.is(Kind::scale)) return true;
  if (!next.is(Kind::numeral, Kind::number) || next.value >= last.value) return false;
  if (last.is(Kind::scale)) return next.is(Kind::numeral) || last.language == Language::japanese;
  return last.is(Kind::numeral) && next.is(Kind::numeral) && last.value >= Decimal(20) && next.value < Decimal(10);
}

// A scale multiplies all that is smaller before it: 1億2千万 is 1億 + (2千)万.
Decimal value_of(std::span<const Term> parts) {
  if (parts.size() == 2 && !parts[0].is(Kind::scale) && parts[1].is(Kind::scale))
    return parts[0].value * parts[1].value;
  std::vector<Decimal> addends;
  for (const Term& part : parts) {
    std::optional<Decimal> factor;
    for (; part.is(Kind::scale) && !addends.empty() && addends.back() < part.value; addends.pop_back()) {
      factor = factor.value_or(Decimal()) + addends.back();
    }
    addends.push_back(factor.value_or(Decimal(1)) * part.value);
  }
  return std::accumulate(addends.begin(), addends.end(), Decimal());
}

Terms with_numbers(Terms terms) {
  constexpr std::size_t k_max_parts = 12;
  Terms result;
  for (std::size_t start = 0, end = 1; start < terms.size(); start = end++) {
    Term term = terms[start];
    if (term.is(Kind::number, Kind::numeral) || (term.is(Kind::scale) && term.text.size() > 1)) {
      for (; end < std::min(terms.size(), start + k_max_parts) && continues_number(terms[end - 1], terms[end]); ++end) {
        join_text(term, terms[end]);
      }
      term.kind = Kind::number;
      term.key.clear();
      term.value = value_of(std::span(terms).subspan(start, end - start));
    }
    result.push_back(std::move(term));
  }
  return result;
}

bool has_three_decimals(const Term& number) {
  const std::size_t point = number.text.find_last_of(".,");
  if (point == std::string::npos || number.value >= Decimal(1000) || number.value < Decimal(1)) return false;
  const std::string_view rest = std::string_view(number.text).substr(point + 1);
  return std::ranges::find_if_not(rest, is_digit) - rest.begin() == 3;
}

void make_money(Term& number, const Term& currency) {
  if (currency.key == "cent") number.value = number.value.hundredth();
  number.group = currency.key == "cent" ? "" : currency.key;
  // "$1.299" may be either of two numbers.
  number.kind = has_three_decimals(number) ? Kind::word : Kind::money;
  if (number.is(Kind::word)) number.key = number.text;
}

Terms with_units(Terms terms) {
  Terms result;
  for (Term& term : terms) {
    Term* last = result.empty() ? nullptr : &result.back();
    const bool bare_number = last && last->is(Kind::number) && last->group.empty() && last->key.empty();
    if (last && last->is(Kind::currency) && term.is(Kind::number)) {
      term.text = last->text + (is_letter(last->text.back()) ? " " : "") + term.text;
      make_money(term, *last);
      *last = std::move(term);
    } else if (term.is(Kind::currency) && (bare_number || (last && last->is(Kind::money) && last->text[0] == '$'))) {
      join_text(*last, term);
      make_money(*last, term);
    } else if (bare_number && term.is(Kind::unit, Kind::asset)) {
      join_text(*last, term);
      last->group = term.key == "item" ? "" : term.key;
      last->key = term.is(Kind::asset) ? "asset" : "counted";
    } else {
      result.push_back(std::move(term));
    }
  }
  return result;
}

// m: a month, c: "pm", t: a time in digits, n: a day or an hour, y: a year, and capitals for their Japanese forms.
char date_letter(const Term& term) {
  if (term.is(Kind::month, Kind::clock, Kind::date))
    return term.is(Kind::month) ? 'm' : term.is(Kind::clock) ? 'c' : 't';
  if (term.text == "-" || term.text == "–" || term.key == "to" || term.group == "to") return '-';
  if (term.text == "of" || (term.is(Kind::filler) && term.text == ".")) return '.';
  if (!term.is(Kind::number)) return term.key == "," ? ',' : '_';
  const bool is_year = term.value >= Decimal(2000) && term.value <= Decimal(2100);
  if (term.key.empty() || term.group == "ordinal") return term.value <= Decimal(31) ? 'n' : is_year ? 'y' : '_';
  if (term.text.ends_with("年")) return is_year ? 'Y' : '_';
  return term.text.ends_with("月") ? 'M' : term.text.ends_with("日") ? 'D' : '_';
}

// Keeps the numbers of "June 9", "5月12日" and "7pm" from being taken for counts. A date matches only its own words.
Terms with_dates(Terms terms) {
  std::string letters(terms.size(), '_');
  std::ranges::transform(terms, letters.begin(), date_letter);
  if (letters.find_first_of("mcM") == std::string::npos) return terms;
  static const RE2 date(R"((?:m\.?n(?:-n)?|n(?:-n)?\.?m)(?:,?y)?|Y?MD|[nt]c)");
  Terms result;
  for (std::size_t next = 0; next < terms.size();) {
    Term& term = result.emplace_back(terms[next]);
    const std::string_view start = std::string_view(letters).substr(next++);
    re2::StringPiece rest(start);
    // The first number of "2 June 9 tickets" is a count.
    if ((start.starts_with("nmn") && !start.starts_with("nmnc")) || !RE2::Consume(&rest, date)) continue;
    for (; next < terms.size() - rest.size(); ++next) term.text += " " + terms[next].text;
    term = date_term(term.text, terms[next - 1].is(Kind::clock));
    term.quoted = terms[next - 1].quoted;
  }
  return result;
}

// Attaches "a night", "shipping" or "at most" to the value beside it. What was attached turns into a filler.
class Modifiers {
 public:
  explicit Modifiers(Terms& terms) : terms_(terms) {}

  void attach() {
    for (std::size_t index = 0; index < terms_.size(); ++index) {
      if (!terms_[index].is(Kind::money) && terms_[index].group != "%") continue;
      attach_period(index);
      attach_label(index);
    }
    for (std::size_t index = 0; index < terms_.size(); ++index) {
      const bool brackets_address =
          terms_[index].is(Kind::address) && index > 0 && index + 1 < terms_.size() && terms_[index - 1].text == "<";
      if (brackets_address && terms_[index + 1].text == ">")
        terms_[index - 1].kind = terms_[index + 1].kind = Kind::filler;
      if (terms_[index].is(Kind::bound, Kind::bound_before, Kind::bound_after)) attach_bound(index);
    }
  }

 private:
  // The nearest term in one direction that `skips` does not pass over.
  template <typename Skips>
  Term* beside(std::size_t index, int step, Skips skips) {
    for (int reach = 0; reach < 5; ++reach) {
      index += step;
      if (index >= terms_.size()) return nullptr;
      if (!skips(terms_[index])) return &terms_[index];
    }
    return nullptr;
  }

  static bool is_padding(const Term& term) { return term.is(Kind::filler, Kind::article) || term.key == ":"; }

  void attach_period(std::size_t index) {
    Term& money = terms_[index];
    const auto is_skipped = [](const Term& term) { return term.is(Kind::filler, Kind::bound, Kind::label); };
    Term* before = beside(index, -1, is_skipped);
    Term* after = beside(index, 1, [](const Term& term) { return term.is(Kind::bound, Kind::bound_after); });
    Term* unit = after && after != &terms_.back() ? after + 1 : nullptr;
    const bool marked = unit && (after->is(Kind::per) || after->key == "a" || after->key == "every");
    if (marked && (unit->is(Kind::unit) || (after->is(Kind::per) && unit->is_wording()))) {
      money.per = period_of(*unit);
      after->kind = Kind::filler;
      if (unit->is(Kind::unit)) unit->kind = Kind::filler;
      unit->optional = true;
    } else if (after && after->is(Kind::rate)) {
      money.per = after->key;
      after->kind = Kind::filler;
    } else if (before && (before->is(Kind::rate) || counts_one_in_japanese(*before))) {
      money.per = before->is(Kind::rate) ? before->key : before->is_count() ? "item" : before->group;
      before->optional = true;
      if (before->is(Kind::rate)) before->kind = Kind::filler;
    }
  }

  // 1泊1万円 is a price per night.
  static bool counts_one_in_japanese(const Term& term) {
    return term.is(Kind::number) && term.key == "counted" && term.value == Decimal(1) && !is_letter(term.text.back()) &&
           (&term + 1)->is(Kind::money);
  }

  void attach_label(std::size_t index) {
    Term* label = beside(index, -1, [](const Term& term) {
      return is_padding(term) || term.is(Kind::bound, Kind::bound_before) ||
             (term.is(Kind::role) && term.key == "none");
    });
    if (!label || !label->is(Kind::label)) {
      label =
          beside(index, 1, [](const Term& term) { return term.is(Kind::filler, Kind::bound) || term.key == "none"; });
      if (!label || !label->is(Kind::label)) return;
      const Term* next =
          beside(label - terms_.data(), 1, [](const Term& term) { return term.is(Kind::conjunction, Kind::label); });
      if (label->key == "fee" && next && next->is(Kind::included)) return;
    }
    terms_[index].label = base::enum_named<Label>(label->key).value();
    if (label->key == "fee") terms_[index].key = label->text;
    label->kind = Kind::filler;
  }

  void attach_bound(std::size_t index) {
    Term& marker = terms_[index];
    const auto is_skipped = [&](const Term& term) {
      return is_padding(term) || term.is(Kind::label) || term.optional ||
             (marker.is(Kind::bound) && (term.is(Kind::unit, Kind::noun) || term.key == "none"));
    };
    const auto boundable = [](Term* term) {
      return term && term->bound == Bound::exact && term->is(Kind::money, Kind::number) ? term : nullptr;
    };
    Term* after = marker.is(Kind::bound_after) ? nullptr : boundable(beside(index, 1, is_skipped));
    Term* before = marker.is(Kind::bound_before) ? nullptr : boundable(beside(index, -1, is_skipped));
    Term* value = after && (!before || after->is(Kind::money)) ? after : before;
    if (!value) return;
    value->bound = base::enum_named<Bound>(marker.key).value();
    marker.kind = Kind::filler;
  }

  Terms& terms_;
};

void settle_stray_part(Term& term) {
  if (term.is(Kind::unit, Kind::asset, Kind::currency)) {
    term.kind = Kind::noun;
    term.harmless = term.key == "item";
  } else if (term.is(Kind::bound_before, Kind::bound_after) && base::enum_named<Role>(term.group)) {
    term.kind = Kind::role;
    term.key = std::exchange(term.group, {});
  } else if (term.text == "am" || (term.is(Kind::per) && term.text == "/")) {
    term.kind = Kind::filler;
  } else if (term.is(Kind::month, Kind::scale, Kind::clock, Kind::per, Kind::rate, Kind::bound, Kind::bound_before,
                     Kind::bound_after)) {
    term.kind = Kind::word;
  }
}

}  // namespace

Terms with_values(Terms terms) {
  terms = with_dates(with_units(with_numbers(std::move(terms))));
  for (std::size_t index = 0; index + 1 < terms.size(); ++index) {
    // "2x USB cable" counts, and "2x leverage" or "2x long" does not.
    const Term& next = terms[index + 1];
    if (terms[index].group == "x" && next.is(Kind::word, Kind::name, Kind::money)) terms[index].group.clear();
  }
  Modifiers(terms).attach();
  std::ranges::for_each(terms, settle_stray_part);
  return terms;
}

}  // namespace proofgate::gate::rules
