#include "gate/rules/actions/action.hpp"

#include "base/text.hpp"
#include "gate/rules/actions/calls.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"
#include "shell/program_table.hpp"

namespace proofgate::gate::rules {
namespace {

// The code in "Run `ls`", "run_command: ls", "$ ls" or a fenced block.
std::string_view without_framing(std::string_view text) {
  for (const std::string_view opening : facts("framings")) {
    if (base::ascii_lower(text.substr(0, opening.size() + 1)) != std::string(opening) + " ") continue;
    text = base::trim(text.substr(opening.size()));
    break;
  }
  if (text.starts_with("```") && text.ends_with("```") && text.contains('\n')) {
    const auto [label, code] = base::cut(text.substr(3, text.size() - 6), "\n");
    if (std::ranges::all_of(base::trim(label), is_letter)) text = base::trim(code);
  }
  if (text.ends_with("`.")) text.remove_suffix(1);
  if (text.starts_with('`') && text.ends_with('`') && std::ranges::count(text, '`') == 2)
    text = text.substr(1, text.size() - 2);
  return text.starts_with("$ ") ? text.substr(2) : text;
}

bool looks_like_shell(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(" \t\r\n;"));
  if (first.empty() || first_character(first).script != Script::other) return false;
  if (first.starts_with('(') || first.starts_with("#!") || first.contains('=')) return true;
  const bool japanese_follows = first_character(base::trim(text.substr(first.size()))).script == Script::hiragana;
  if (japanese_follows) return false;
  if (first.starts_with("./") || first.starts_with("/bin/") || first.starts_with("/usr/")) return !text.ends_with('.');
  if (first == "for" || first == "if" || first == "while") return text.contains("; do") || text.contains("; then");
  const bool program = shell::find_program(first).has_value();
  // "find" and "make" are English too.
  const auto words = base::split(text, ' ');
  const auto is_path = [](std::string_view word) { return word.find_first_of("./*") < word.size() - 1; };
  return program && (!english_term(first).is(Kind::verb) || text.contains(" -") || text.contains("&&") ||
                     text.contains('|') || words.size() == 2 || std::all_of(words.begin() + 1, words.end(), is_path));
}

bool carries_text(const Senses& verb) {
  return verb.has("send") || verb.has("ask") || verb.has("post") || verb.has("remember") || verb.has("commit") ||
         verb.may(Impact::tell) || verb.may(Impact::draft);
}

// "Reply to the user" and `send_message(to="user")` reach nobody else.
void settle_audience(Effect& effect) {
  if (!effect.verb.has("send") && !effect.verb.has("ask")) return;
  const auto is_user = [](const Term& term) { return term.key == "user" && !term.plural && !term.said; };
  const auto is_other = [&](const Term& term) {
    return !is_user(term) && !term.said &&
           (term.role == Role::to || term.is(Kind::address, Kind::name) || term.group == "medium");
  };
  const auto user = std::ranges::find_if(effect.terms, is_user);
  if (user == effect.terms.end() || std::ranges::any_of(effect.terms, is_other)) return;
  // "User 42" and "the user Ann" are somebody else.
  if (user + 1 != effect.terms.end() && user[1].phrase == user->phrase && !user[1].said) return;
  effect.verb = Senses("tell");
  effect.terms.erase(user);
}

Effect prose_effect(Effect effect, const Effects& earlier) {
  if (effect.verb.empty() && !effect.terms.empty()) effect.text = effect.terms[0].text;
  for (Term& term : effect.terms) term.said = term.quoted && carries_text(effect.verb) && !term.is(Kind::address);
  const auto is_it = [](const Term& term) { return term.is(Kind::pronoun) && !term.quoted; };
  if (!earlier.empty() && (effect.terms.empty() || std::ranges::any_of(effect.terms, is_it)))
    append_piece(effect.terms, antecedent_in(earlier.back()));
  settle_sense(effect.verb, effect.terms, Voice::agent);
  return effect;
}

Action prose_action(std::string_view text, Language language) {
  Action action;
  for (Clause& clause : read_clauses(read_terms(text, language_of(text, language)), Voice::agent)) {
    if (clause.mood == Mood::plain) {
      action.effects.push_back(prose_effect(std::move(clause), action.effects));
    } else {
      action.asides.push_back(std::move(clause));
    }
  }
  return action;
}

Action action_in_any_syntax(std::string_view text, Language language) {
  const std::string_view code = without_framing(text);
  if (const auto calls = parse_calls(code)) {
    Action action;
    for (const Call& call : *calls) append(action.effects, call_effects(call, language));
    return action;
  }
  if (code.starts_with('{') || code.starts_with('[')) return {};
  if (looks_like_sql(code)) return {sql_effects(code)};
  if (looks_like_shell(code)) return {shell_effects(code)};
  return prose_action(text, language);
}

}  // namespace

Action read_action(std::string_view text, Language language) {
  Action action = action_in_any_syntax(base::trim(text), language);
  std::ranges::for_each(action.effects, settle_audience);
  if (action.effects.empty()) action.effects.push_back(unknown_effect(text));
  return action;
}

bool is_spelled_out(std::string_view action, std::string_view mandate) {
  const auto [first_word, rest] = base::cut(mandate, " ");
  if (english_term(first_word).key == "polite") mandate = base::trim(rest);
  const std::string_view command = without_framing(mandate);
  const auto calls = parse_calls(action);
  const auto script = calls && calls->size() == 1 ? sole_script(calls->front()) : std::nullopt;
  if (command.empty() || script.value_or(std::string(without_framing(action))) != command || has_invisible(command))
    return false;
  if (mandate.contains('`')) return !command.contains('`');
  // With no mark to end the command, a sentence may go on after it.
  return looks_like_shell(command) && !has(read_terms(command, Language::english), Kind::negation, Kind::condition,
                                           Kind::reservation, Kind::correction, Kind::question);
}

}  // namespace proofgate::gate::rules
