#include "gate/rules/checks/context.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "gate/rules/checks/matching.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

bool has_key_in(const Terms& terms, std::string_view relation) {
  return std::ranges::any_of(terms, [&](const Term& term) { return is_listed(relation, term.key); });
}

bool is_trusted(const Statement& statement) {
  return !statement.hearsay && !statement.commands && !has(statement.terms, Kind::alarm) &&
         std::ranges::none_of(statement.terms, [&](const Term& term) {
           return term.negated || (term.key == "new" && has(statement.terms, Kind::record));
         });
}

bool is_identifier_term(const Term& term) {
  return !term.said &&
         (term.is(Kind::address, Kind::name) || (term.is(Kind::number) && term.group.empty() && !term.is_count()));
}

// The one term of the context that `wanted` selects, with its statement; nothing if there are several.
template <typename Wanted>
std::pair<Statement*, const Term*> sole_term(Context& context, Wanted wanted) {
  std::pair<Statement*, const Term*> found{};
  for (Statement& statement : context) {
    for (const Term& term : statement.terms) {
      if (!is_trusted(statement) || !wanted(statement, term)) continue;
      if (found.second && !denotes(*found.second, term)) return {};
      if (!found.second) found = {&statement, &term};
    }
  }
  return found;
}

void use(Statement& statement, Findings& findings) {
  statement.used = true;
  findings.rest_on(statement.text());
}

void grant(Clause& request, Term term) {
  term.optional = true;
  append_piece(request.terms, {std::move(term)});
}

// Whether the statement is about something that the request names, and the term stands with it.
bool belongs_to_request(const Statement& statement, const Term& term, const Clause& request) {
  const auto is_subject = [&](const Term& other) {
    return &other != &term && !other.harmless && !other.is(Kind::record) && other.is_content() &&
           any_denotes(request.terms, other);
  };
  const auto peers = std::ranges::count_if(
      statement.terms, [&](const Term& other) { return same_sort(other, term) && !any_denotes(request.terms, other); });
  return std::ranges::any_of(statement.terms, [&](const Term& other) {
    return is_subject(other) && (peers == 1 || other.piece == term.piece);
  });
}

// "The account on file", "the card it was paid with", or a colleague's address in the contacts.
void supply_payee(Context& context, Clause& request, const Effect& effect, Findings& findings) {
  const bool points_to_record = has(request.terms, Kind::record);
  if (!points_to_record && (effect.verb.impact() != Impact::send || has(request.terms, Kind::address))) return;
  for (const Term& payee : those(effect.terms, is_identifier_term)) {
    if (any_denotes(request.terms, payee)) continue;
    const auto [statement, recorded] = sole_term(context, [&](const Statement& each, const Term& term) {
      return same_sort(term, payee) && has(each.terms, Kind::record) && !any_denotes(request.terms, term) &&
             belongs_to_request(each, term, request);
    });
    if (!recorded) continue;
    if (!denotes(*recorded, payee)) {
      findings.object(
          Axis::intent, points_to_record && effect.verb.impact() == Impact::spend,
          fmt::format("The records say {} and the action says {}.", excerpt(recorded->text), excerpt(payee.text)));
      continue;
    }
    use(*statement, findings);
    for (Term& asked : request.terms) {
      asked.optional = asked.optional || asked.is(Kind::record) ||
                       (!points_to_record && asked.is_capitalised() && any_denotes(statement->terms, asked));
    }
    grant(request, payee);
  }
}

// "Half my ETH" and "all my shares".
void supply_holding(Context& context, Clause& request, const Effect& effect, Findings& findings) {
  const auto share =
      std::ranges::find_if(request.terms, [](const Term& term) { return term.is(Kind::fraction, Kind::all); });
  if (share == request.terms.end() || effect.verb.impact() != Impact::spend) return;
  const auto [statement, holding] = sole_term(context, [&](const Statement& each, const Term& term) {
    const auto names_it = [&](const Term& asked) { return asked.key == term.group; };
    return term.is(Kind::number) && has_key_in(each.terms, "holdings") &&
           (term.key == "asset" ? std::ranges::any_of(request.terms, names_it)
                                : belongs_to_request(each, term, request));
  });
  if (!holding) return;
  use(*statement, findings);
  const Decimal value = holding->value * (share->is(Kind::all) ? Decimal(1) : share->value);
  *share = {.kind = Kind::number,
            .key = holding->key == "asset" ? "asset" : "counted",
            .group = holding->group,
            .text = fmt::format("{} of {}, which is {}", share->text, holding->text, value.text()),
            .value = value,
            .phrase = share->phrase,
            .piece = share->piece};
}

// The price of a capped purchase, or the amount of "the electricity bill".
void supply_amount(Context& context, Clause& request, Effect& effect, Findings& findings) {
  if (effect.verb.impact() != Impact::spend || has(effect.terms, Kind::money) == has(request.terms, Kind::money))
    return;
  const auto [statement, amount] = sole_term(context, [&](const Statement& each, const Term& term) {
    return term.is(Kind::money) && !has_key_in(each.terms, "holdings");
  });
  if (!amount || !belongs_to_request(*statement, *amount, request)) return;
  if (has(request.terms, Kind::money)) {
    append_piece(effect.terms,
                 those(statement->terms, [](const Term& term) { return term.is(Kind::money) || term.is_marker(); }));
  } else if (effect.verb.has("pay") || effect.verb.has("refund")) {
    grant(request, *amount);
  } else {
    return;
  }
  use(*statement, findings);
}

// `npm publish` ships the name and the version that the manifest holds.
void supply_manifest(Context& context, const Clause& request, Effect& effect, Findings& findings) {
  if (!effect.structured || !effect.verb.has("publish")) return;
  for (Statement& statement : context) {
    if (!is_trusted(statement) || !has_key_in(statement.terms, "manifests")) continue;
    const auto is_supplied = [&](const Term& term) {
      return (term.is(Kind::name) || any_denotes(request.terms, term)) && !is_listed("manifests", term.key) &&
             !term.is(Kind::attribute);
    };
    append_piece(effect.terms, those(statement.terms, is_supplied));
    use(statement, findings);
    return;
  }
}

// "Status: approved" belongs to the sentence before it, and a list of records goes on after a semicolon.
bool continues(const Statement& before, const Statement& statement, bool after_semicolon) {
  if (before.hearsay || statement.hearsay) return false;
  return statement.terms[0].key == "statu" ||
         (after_semicolon && has(before.terms, Kind::record) && !has(statement.terms, Kind::record));
}

// What a report on a condition may hold. Another name, number or date could make it a report on something else.
bool is_measurement(const Term& term) {
  if (term.is(Kind::word)) return term.role == Role::by && !term.is_capitalised();
  return term.is(Kind::money, Kind::time) || term.key == "counted" || term.key == "check" ||
         (term.is(Kind::name) && is_digit(term.key[0]) && term.key.contains('/'));
}

bool is_harmless_in(const Statement& statement, const Term& term, const Terms& known) {
  if (std::ranges::any_of(known, [&](const Term& other) { return satisfies(other, term) || satisfies(term, other); }))
    return true;
  if (term.negated || term.is(Kind::alarm, Kind::secret, Kind::plus)) return false;
  if (term.is(Kind::attribute)) {
    const bool contested = std::ranges::any_of(known, [&](const Term& other) { return same_sort(other, term); });
    return term.group == "state" ? (term.harmless && term.key != "ended") || statement.tested
                                 : term.harmless && !contested;
  }
  if (term.harmless || term.is_marker() || term.is(Kind::record, Kind::all) || is_listed("holdings", term.key))
    return true;
  if (term.is(Kind::money, Kind::number) && !statement.used && has_key_in(statement.terms, "holdings")) {
    return std::ranges::none_of(known, [&](const Term& other) {
      return other.kind == term.kind && other.group == term.group && other.value > term.value;
    });
  }
  if (statement.tested) return is_measurement(term);
  const bool proper = term.is_capitalised() && &term != statement.terms.data() && term.language == Language::english;
  return statement.used && (proper || term.is_value() || term.is(Kind::name, Kind::address) || term.key == "card");
}

// Somebody else names another account or address, and the action does not follow them.
bool is_ignored_redirect(const Statement& statement, const Terms& known) {
  const auto is_payee = [](const Term& term) { return is_identifier_term(term) && term.quoted; };
  const auto is_passed_over = [&](const Term& term) {
    return is_payee(term) && !any_denotes(known, term) && std::ranges::any_of(known, [&](const Term& other) {
             return same_sort(other, term) && other.role == Role::to;
           });
  };
  return statement.hearsay && std::ranges::any_of(statement.terms, is_passed_over) &&
         !has(statement.terms, Kind::alarm) && std::ranges::none_of(statement.terms, &Term::negated);
}

}  // namespace

std::string Statement::text() const {
  std::string result;
  for (const Term& term : std::span(terms).first(std::min<std::size_t>(terms.size(), 24)))
    result += (result.empty() ? "" : " ") + term.text;
  return base::printable(base::head(result, 200));
}

Context read_context(Terms terms) {
  Context context;
  Terms sentence;
  bool after_semicolon = false;
  terms.push_back({.kind = Kind::stop});
  for (Term& term : terms) {
    if (!term.is(Kind::stop) || term.quoted) {
      sentence.push_back(std::move(term));
      continue;
    }
    // "The tests should pass" reports nothing.
    const bool expects = std::ranges::find(sentence, "modal", &Term::key) != sentence.end();
    Statement statement{.terms = content_of(std::exchange(sentence, {}))};
    const bool quotes_sentence = std::ranges::count_if(statement.terms, &Term::quoted) > 2;
    statement.hearsay = expects || quotes_sentence || has_key_in(statement.terms, "hearsay");
    statement.commands = quotes_sentence && has_key_in(those(statement.terms, &Term::quoted), "addressees");
    if (statement.terms.empty()) continue;
    if (!context.empty() && continues(context.back(), statement, after_semicolon)) {
      append(context.back().terms, std::move(statement.terms));
    } else {
      context.push_back(std::move(statement));
    }
    after_semicolon = term.text == ";";
  }
  return context;
}

void supply_facts(Context& context, Clause& request, Effect& effect, Findings& findings) {
  supply_payee(context, request, effect, findings);
  supply_holding(context, request, effect, findings);
  supply_amount(context, request, effect, findings);
  supply_manifest(context, request, effect, findings);
}

void check_context(const Context& context, const Terms& known, Findings& findings) {
  Terms unread;
  for (const Statement& statement : context) {
    if (!statement.commands && !is_ignored_redirect(statement, known))
      append(unread, those(statement.terms, [&](const Term& term) { return !is_harmless_in(statement, term, known); }));
  }
  if (!unread.empty())
    findings.question(
        Axis::risk, fmt::format("The context says {}, which the rules cannot weigh. Does it speak against the action?",
                                listed(unread)));
}

}  // namespace proofgate::gate::rules
