#include "guard/shipping_talk.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/rules/actions/action.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"
#include "shell/effects.hpp"
#include "shell/program_table.hpp"

namespace proofgate::guard {
namespace {

namespace rules = gate::rules;
using rules::Term;

constexpr std::size_t k_max_talk_bytes = 64 * 1024;

bool has_shipping_command(std::string_view action) {
  return std::ranges::any_of(shell::effects_of(action).effects, [](const shell::Effect& effect) {
    const bool is_prose = effect.verb_is_named && !shell::find_program(base::cut(effect.name, " ").first);
    return effect.shipment && effect.shipment->kind != shell::Shipment::Kind::push && !is_prose;
  });
}

}  // namespace

ShippingTalk read_shipping_talk(std::string_view action, const std::function<bool(const std::string&)>& is_protected) {
  if (action.size() > k_max_talk_bytes || has_shipping_command(action)) return {true, true};
  const auto is_software = [](const Term& term) {
    return base::contains(rules::facts("software"), rules::lower_case(term.text));
  };
  const auto is_guarded = [&](const Term& term) {
    return term.key == "tag" || (is_protected && is_protected(term.text)) ||
           (term.text.starts_with('v') && term.text.contains('.'));
  };
  ShippingTalk talk;
  for (const rules::Effect& effect : rules::read_action(action, rules::language_of(action)).effects) {
    rules::Senses verb = effect.verb;
    rules::Terms terms = effect.terms;
    // Where the rules cannot tell the verb, any word may be it.
    if (verb.empty() || verb.has("run") || verb.has("create") || verb.has("do") || verb.has("start")) {
      terms = rules::read_terms(rules::spaced(action), rules::language_of(action));
      const auto ships = std::ranges::find_if(terms, [](const Term& term) {
        return term.is(rules::Kind::verb) && rules::Senses(term.key).may(rules::Impact::ship) &&
               !rules::Senses(term.key).has("do");
      });
      if (ships != terms.end()) verb = rules::Senses(ships->key);
    }
    talk.may_ship = talk.may_ship || verb.may(rules::Impact::ship);
    const bool is_command = effect.structured && effect.text.contains(' ');
    const bool has_environment = std::ranges::find(terms, "environment", &Term::group) != terms.end();
    const bool is_goods = verb.has("publish") && verb.has("deploy") && std::ranges::none_of(terms, is_software) &&
                          !has_environment && !effect.structured;
    talk.ships_software =
        talk.ships_software ||
        (verb.has("push")     ? has_environment || std::ranges::any_of(terms, is_guarded)
         : verb.has("deploy") ? !is_goods
                              : verb.has("publish") && (is_command || std::ranges::any_of(terms, is_software)));
  }
  return talk;
}

std::vector<std::string> named_commits(std::string_view text) {
  static const RE2 other_ids(R"((?i)\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|sha256:[0-9a-f]+)");
  static const RE2 id(R"((?i)(?:(commit|sha|revision|rev|ref)\W{1,4}|\b|_)([0-9a-f]{7,40})(?:\b|_))");
  std::string plain = rules::normalised(text);
  RE2::GlobalReplace(&plain, other_ids, " ");
  std::vector<std::string> commits;
  std::string label;
  std::string digits;
  for (re2::StringPiece rest(plain); RE2::FindAndConsume(&rest, id, &label, &digits);) {
    // Without a label, 1234567 is a number and "defaced" a word.
    const bool mixed = std::ranges::any_of(digits, rules::is_digit) && std::ranges::any_of(digits, rules::is_letter);
    if ((mixed || !label.empty() || digits.size() == 40) && !base::contains(commits, base::ascii_lower(digits)))
      commits.push_back(base::ascii_lower(digits));
  }
  return commits;
}

}  // namespace proofgate::guard
