#include "gate/rules/actions/calls.hpp"

#include "base/text.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

Terms identifier_terms(std::string_view identifier) { return read_terms(spaced(identifier), Language::english); }

bool is_bounded_money(const Term& term) { return term.is(Kind::money) && term.bound != Bound::exact; }

class CallReader {
 public:
  CallReader(const Call& call, Language language) : call_(call), language_(language) {
    effect_.text = call.tool;
    effect_.structured = true;
  }

  Effect run() {
    read_tool(call_.tool);
    read_members(call_.arguments, "");
    settle_amounts();
    settle_sense(effect_.verb, effect_.terms, Voice::agent);
    return std::move(effect_);
  }

 private:
  // The verb is the first of the last part that has one: `orders.cancel`, `cancel_order`.
  void read_tool(std::string_view tool) {
    // `memory.write` is one verb.
    const bool one_verb = english_term(spaced(tool)).is(Kind::verb);
    const auto parts = one_verb ? std::vector{tool} : base::split(tool, '.');
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
      Terms terms = identifier_terms(*part);
      if (has(terms, Kind::conjunction)) terms.push_back({.kind = Kind::alarm, .text = std::string(*part)});
      if (effect_.verb.empty() || effect_.verb.has("do")) take_tool_verb(terms, part == parts.rbegin());
      // A service's name says nothing about what is done.
      for (Term& term : terms) term.optional = base::contains(facts("services"), term.text);
      append_phrase(effect_.terms, content_of(std::move(terms)));
    }
    effect_.verb.drop("do");
    if (effect_.verb.has("read")) effect_.verb = Senses("read");
    in_minor_units_ = spaced(tool).contains("stripe") || spaced(tool).contains("payment intent");
  }

  void take_tool_verb(Terms& terms, bool last_part) {
    if (effect_.verb.empty() && !last_part) return;
    for (Term& term : terms) {
      if (!term.is(Kind::verb)) continue;
      if (!effect_.verb.empty() && !effect_.verb.has("run") && Senses(term.key).only_looks() && effect_.verb.has("do"))
        continue;
      effect_.verb = Senses(term.key);
      term = brought_by(term).value_or(Term{.kind = Kind::filler});
      if (!effect_.verb.has("do")) return;
    }
  }

  void read_members(const std::vector<Argument>& members, std::string_view inherited_name) {
    for (const Argument& member : members) {
      const std::string_view name = member.name.empty() ? inherited_name : member.name;
      if (member.type != Argument::Type::list) {
        append_phrase(effect_.terms, read_argument(FieldName(name), member));
        continue;
      }
      const FieldName outer(name);
      const bool object = !member.members.empty() && !member.members[0].name.empty();
      if (object && outer.field == Field::other) append_phrase(effect_.terms, content_of(identifier_terms(name)));
      Terms before = std::exchange(effect_.terms, {});
      read_members(member.members, name);
      if (outer.field == Field::to) effect_.terms = with(std::move(effect_.terms), &Term::role, Role::to);
      (object && member.name.empty() ? append_piece : append_phrase)(before, std::move(effect_.terms));
      effect_.terms = std::move(before);
    }
  }

  Terms read_argument(const FieldName& name, const Argument& value) {
    const std::string lower = base::ascii_lower(value.text);
    const bool is_bare = value.type == Argument::Type::bare_word;
    if (is_bare && (lower == "false" || lower == "null" || lower == "none")) return switch_terms(name, false);
    if (name.field == Field::other && value.type != Argument::Type::number) effect_.has_unknown_argument = true;
    if (is_bare && lower == "true") return switch_terms(name, true);
    if (has_invisible(value.text)) return {{.kind = Kind::alarm, .text = value.text}};
    switch (name.field) {
      case Field::ignored:
        return {};
      case Field::plain:
        return plain_terms(name, value);
      case Field::to:
        return with(value_terms(value), &Term::role, Role::to);
      case Field::from:
        return with(value_terms(value), &Term::role, Role::from);
      case Field::text:
        return text_terms(value);
      case Field::path:
        return {name_term(value.text, Language::english)};
      case Field::count:
        return with(value_terms(value), &Term::key, std::string("counted"));
      case Field::currency:
        return take_currency(value);
      case Field::verb:
      case Field::side:
        return take_argument_verb(name, value);
      case Field::other:
        return other_terms(name, value);
      default:
        return amount_terms(name, value);
    }
  }

  Terms value_terms(const Argument& value) const {
    if (value.type == Argument::Type::number) {
      const auto number = Decimal::parse(value.text);
      return {number ? Term{.kind = Kind::number, .text = value.text, .value = *number}
                     : Term{.kind = Kind::alarm, .text = value.text}};
    }
    // Dropping the sign would turn a debit into a credit.
    if (value.text.starts_with('-')) return {{.kind = Kind::alarm, .text = value.text}};
    return content_of(read_terms(value.text, language_of(value.text, language_)));
  }

  Terms plain_terms(const FieldName& name, const Argument& value) const {
    // The name shows which number is which.
    Terms terms = value.type == Argument::Type::number
                      ? with(content_of(identifier_terms(name.words)), &Term::optional, true)
                      : Terms{};
    append(terms, value_terms(value));
    return terms;
  }

  // "Yes, do it" has no content, and still says something.
  Terms text_terms(const Argument& value) const {
    Terms terms = value_terms(value);
    if (terms.empty()) terms.push_back({.text = value.text});
    return with(std::move(terms), &Term::said, true);
  }

  static Terms switch_terms(const FieldName& name, bool on) {
    Terms terms = content_of(identifier_terms(name.words));
    if (on && name.field == Field::fee) terms.push_back({.kind = Kind::plus, .text = name.words});
    return on ? terms : with(std::move(terms), &Term::negated, true);
  }

  Terms take_currency(const Argument& value) {
    const Term term = english_term(value.text);
    if (!term.is(Kind::currency, Kind::asset) || currency_) return value_terms(value);
    currency_ = term;
    return with(value_terms(value), &Term::optional, true);
  }

  // `side="sell"` decides what `place_order` does, and `action="delete"` what `manage_files` does.
  Terms take_argument_verb(const FieldName& name, const Argument& value) {
    Terms terms = identifier_terms(value.text);
    const bool open =
        effect_.verb.empty() || (name.field == Field::side && effect_.verb.impact() == Impact::spend && !has_side_);
    if (!open || terms.empty() || !terms[0].is(Kind::verb)) return value_terms(value);
    if (name.field == Field::side && spaced(call_.tool).contains("sell")) return value_terms(value);
    has_side_ = true;
    take_tool_verb(terms, true);
    return content_of(std::move(terms));
  }

  Terms amount_terms(const FieldName& name, const Argument& value) const {
    Terms terms = value_terms(value);
    if (!name.qualifier.empty() && !has(terms, Kind::number, Kind::money)) return other_terms(name, value);
    if (terms.size() != 1 || !terms[0].is(Kind::number, Kind::money)) {
      if (name.field == Field::fee) terms.push_back({.kind = Kind::label, .key = "fee", .text = name.words});
      return terms;
    }
    Term& amount = terms[0];
    if (amount.is(Kind::number) && !amount.group.empty())
      return name.qualifier.empty() && name.field != Field::fee ? terms : as_phrase(name, value);
    if (amount.is(Kind::number) && name.currency) give_currency(amount, *name.currency);
    if (amount.key == "asset") return terms;
    amount.kind = Kind::money;
    amount.label = name.field == Field::total ? Label::total : name.field == Field::fee ? Label::fee : Label::price;
    amount.key = name.minor ? "minor" : name.words;
    if (!name.per.empty()) amount.per = name.per;
    append(terms, with(content_of(identifier_terms(name.qualifier)), &Term::phrase, 0));
    return terms;
  }

  // `tax="8%"`, `interest_rate="12%"`.
  static Terms as_phrase(const FieldName& name, const Argument& value) {
    return content_of(read_terms(name.words + " " + value.text, Language::english));
  }

  // `nights=3` is three nights. Any other unknown name is a word to account for.
  Terms other_terms(const FieldName& name, const Argument& value) const {
    if (value.type == Argument::Type::number) {
      Terms measured = content_of(read_terms(value.text + " " + name.words, Language::english));
      if (!measured.empty() && !measured[0].group.empty()) return measured;
    }
    Terms terms = with(content_of(identifier_terms(name.words)), &Term::plural, false);
    Terms values = value_terms(value);
    if (name.words.ends_with("cc")) values = with(std::move(values), &Term::role, Role::to);
    // `min_price="$40"` is no exact amount.
    if (Terms phrase = as_phrase(name, value); std::ranges::any_of(phrase, is_bounded_money)) return phrase;
    append(terms, std::move(values));
    return with(std::move(terms), &Term::phrase, 0);
  }

  static void give_currency(Term& amount, const Term& currency) {
    amount.kind = currency.is(Kind::asset) ? Kind::number : Kind::money;
    amount.group = currency.key;
    if (currency.is(Kind::asset)) amount.key = "asset";
    amount.text += " " + currency.text;
  }

  void settle_amounts() {
    const auto is_asset = [](const Term& term) {
      return term.is(Kind::noun) && english_term(term.text).is(Kind::asset);
    };
    const auto asset = std::ranges::find_if(effect_.terms, is_asset);
    // The amount of a swap is what goes in. Beside a mere symbol, only a quantity is surely of the asset.
    if (!currency_ && asset != effect_.terms.end() &&
        (asset->role == Role::from ||
         (asset->role == Role::none && std::ranges::any_of(effect_.terms, &Term::is_count)))) {
      currency_ = english_term(asset->text);
    }
    const bool of_asset = currency_ && currency_->is(Kind::asset);
    for (Term& term : effect_.terms) {
      const bool minor = term.key == "minor" || (in_minor_units_ && term.key.ends_with("amount"));
      const bool sized = of_asset ? term.label == Label::total || term.is_count() : term.is(Kind::money);
      if (currency_ && sized && term.group.empty()) give_currency(term, *currency_);
      if (!term.is(Kind::money) || !minor || base::contains(facts("undivided"), term.group)) continue;
      term.value = term.value.hundredth();
      term.text = term.value.text(2);
    }
    // A currency that found no amount must not vanish.
    if (currency_ &&
        std::ranges::none_of(effect_.terms, [&](const Term& term) { return term.group == currency_->key; })) {
      effect_.terms.push_back({.kind = Kind::noun, .key = currency_->key, .text = currency_->text});
    }
  }

  const Call& call_;
  Language language_;
  Effect effect_;
  std::optional<Term> currency_;
  bool in_minor_units_ = false;
  bool has_side_ = false;
};

}  // namespace

Effect tool_effect(const Call& call, Language language) { return CallReader(call, language).run(); }

}  // namespace proofgate::gate::rules
