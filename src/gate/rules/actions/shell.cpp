#include "gate/rules/actions/shell.hpp"

#include "gate/rules/actions/action.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/words.hpp"
#include "shell/effects.hpp"

namespace proofgate::gate::rules {
namespace {

using shell::Detail;

Term unread_term(const std::string& text) { return {.kind = Kind::alarm, .key = text, .text = text}; }

// An operand that names no file: "production", "3".
Terms name_terms(const shell::Word& word) {
  if (!word.known) return {operand_term(word)};
  Terms terms = read_terms(word.text, Language::english);
  const bool typed = terms.size() == 1 &&
                     (terms[0].is_value() || terms[0].is(Kind::attribute, Kind::address) || terms[0].is_generic());
  return typed ? terms : Terms{operand_term(word)};
}

// What is left of a name such as `deploy:prod` once it has given the verb.
std::optional<Terms> beside_verb(const shell::Word& word, const Senses& verb) {
  std::string words = spaced(word.text);
  std::ranges::replace(words, ':', ' ');
  Terms terms = those(read_terms(words, Language::english), &Term::is_content);
  const auto is_the_verb = [&](const Term& term) { return term.is(Kind::verb) && Senses(term.key).overlaps(verb); };
  return word.known && std::erase_if(terms, is_the_verb) > 0 ? std::optional(terms) : std::nullopt;
}

Terms terms_of(const Detail& detail, const shell::Effect& command, const Senses& verb) {
  const shell::Word& word = detail.word;
  const bool may_be_verb =
      command.verb_is_named && (detail.kind == Detail::Kind::name || word.text.ends_with(command.name));
  if (auto terms = may_be_verb ? beside_verb(word, verb) : std::nullopt) return *terms;
  switch (detail.kind) {
    case Detail::Kind::meaning:
      return content_of(read_terms(spaced(word.text), Language::english));
    case Detail::Kind::path:
      return {operand_term(word)};
    case Detail::Kind::name:
      return name_terms(word);
    case Detail::Kind::text:
      return with(content_of(read_terms(word.text, language_of(word.text))), &Term::said, true);
    case Detail::Kind::unread:
      return {unread_term(word.text)};
    case Detail::Kind::statement:
      break;
  }
  return {};
}

Terms detail_terms(const shell::Effect& command, const Senses& verb) {
  std::vector<Terms> phrases;
  for (const Detail& detail : command.details) {
    if (!detail.continues || phrases.empty()) phrases.emplace_back();
    for (Term& term : terms_of(detail, command, verb)) {
      term.optional = term.optional || detail.optional;
      term.negated = term.negated || detail.spared;
      if (detail.role != Detail::Role::none) term.role = detail.role == Detail::Role::to ? Role::to : Role::at;
      phrases.back().push_back(std::move(term));
    }
  }
  Terms terms;
  for (Terms& phrase : phrases) append_phrase(terms, std::move(phrase));
  return terms;
}

}  // namespace

Term operand_term(const shell::Word& word) {
  Term term = word.known ? name_term(word.text, Language::english) : unread_term(word.text);
  term.literal = true;
  return term;
}

Effects effects_of_command(const shell::Effect& command) {
  const Senses verb(command.verb);
  const Terms terms = detail_terms(command, verb);
  Effects effects;
  for (const Detail& detail : command.details) {
    if (detail.kind == Detail::Kind::statement)
      append(effects, detail.word.known ? sql_effects(detail.word.text) : Effects{unknown_effect(detail.word.text)});
  }
  const bool is_guessed = command.verb_is_named || command.name == ">" || command.verb == "run";
  if (effects.empty()) effects.push_back({.verb = verb, .text = command.text, .unsure = is_guessed});
  for (Effect& effect : effects) {
    append_phrase(effect.terms, terms);
    effect.structured = true;
  }
  return effects;
}

Effects shell_effects(std::string_view script) {
  const shell::ScriptEffects read = shell::effects_of(script);
  if (!read.is_plain) return {unknown_effect(script)};
  Effects effects;
  for (const shell::Effect& command : read.effects) append(effects, effects_of_command(command));
  return effects;
}

}  // namespace proofgate::gate::rules
