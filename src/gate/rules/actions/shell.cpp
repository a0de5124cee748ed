#include "gate/rules/actions/shell.hpp"

#include "base/text.hpp"
#include "gate/rules/language/literals.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

constexpr int k_max_wrappers = 8;
constexpr std::string_view k_from_xargs = "what xargs reads";

Effects script_effects(const ShellWord& script, const ShellWord& folder, int depth);
Effects command_effects(ShellCommand command, int depth);

void add_to_each(Effects& effects, const Terms& terms) {
  for (Effect& effect : effects) append_phrase(effect.terms, terms);
}

Term warning(std::string text) { return {.kind = Kind::alarm, .key = text, .text = std::move(text)}; }

Effects find_effects(const ShellCommand& command, int depth) {
  const FindCommand find = read_find(command);
  if (find.runs.empty() || find.search.verb.empty()) return {find.search};
  Effects effects;
  for (const auto& words : find.runs)
    append(effects, command_effects({.words = words, .folder = command.folder}, depth + 1));
  add_to_each(effects, find.search.terms);
  return effects;
}

// `sh -c SCRIPT`, `sh <<EOF` or `eval SCRIPT`.
Effects inner_script_effects(const ShellCommand& command, int depth) {
  const auto& words = command.words;
  const bool inline_script = words.size() == 3 && words[1].text.starts_with('-') && words[1].text.ends_with('c');
  if (inline_script || (words[0].text == "eval" && words.size() == 2)) {
    return script_effects(words.back(), command.folder, depth + 1);
  }
  if (words.size() == 1 && command.input) return script_effects(*command.input, command.folder, depth + 1);
  if (words.size() < 2 || !words[1].text.ends_with(".sh")) return {unknown_effect(words[0].text)};
  return program_effects({.words = {words.begin() + 1, words.end()}, .folder = command.folder});
}

// Drops the wrapper and its options, and reads the command that is left.
Effects wrapped_effects(ShellCommand command, int depth) {
  const std::string wrapper = command.words[0].text;
  auto word = command.words.begin() + 1;
  Terms added;
  for (; word != command.words.end(); ++word) {
    if (wrapper == "env" && word->text.contains('=')) {
      command.environment.push_back(*word);
    } else if (word->text.starts_with('-')) {
      if (!base::contains(facts("wrapper", wrapper), word->text)) added.push_back(warning(wrapper + " " + word->text));
    } else if (word->text.find_first_not_of("0123456789smh{}") != std::string::npos || word->text == "sh") {
      break;
    }
  }
  command.words.erase(command.words.begin(), word);
  if (command.words.empty()) return {{.verb = Senses("read"), .text = wrapper, .terms = {english_term("secrets")}}};
  if (wrapper == "xargs") command.words.push_back({std::string(k_from_xargs), false});

  Effects effects = command_effects(std::move(command), depth + 1);
  add_to_each(effects, added);
  for (Effect& effect : effects) {
    if (effect.verb.only_looks())
      std::erase_if(effect.terms, [](const Term& term) { return term.text.ends_with(k_from_xargs); });
    if (wrapper != "sudo") continue;
    const bool usual = std::ranges::any_of(facts("privileged"), [&](auto sense) { return effect.verb.has(sense); });
    append_phrase(effect.terms, with({english_term("sudo")}, &Term::optional, usual));
  }
  return effects;
}

Effects command_effects(ShellCommand command, int depth) {
  if (command.words.empty()) return {};
  std::string& program = command.words[0].text;
  if (!command.words[0].known || depth > k_max_wrappers) return {unknown_effect(program)};
  if (program.starts_with("/bin/") || program.starts_with("/usr/bin/")) program.erase(0, program.find("bin/") + 4);
  if (!facts("wrapper", program).empty()) return wrapped_effects(std::move(command), depth);
  Effects effects = base::contains(facts("shells"), program) ? inner_script_effects(command, depth)
                    : program == "find"                      ? find_effects(command, depth)
                                                             : program_effects(command);
  for (const ShellWord& setting : command.environment) add_to_each(effects, {warning(setting.text)});
  return effects;
}

void add_writes(Effects& effects, const ShellCommand& command, const std::vector<ShellWord>& files, const char* verb) {
  for (const ShellWord& file : files) {
    if (file.text == "/dev/null" || file.text == "/dev/stderr") continue;
    Term target = operand_term(resolved(command.folder, file));
    target.role = Role::to;
    effects.push_back({.verb = Senses(verb), .text = "> " + file.text, .terms = {target}, .unsure = true});
  }
}

Effects script_effects(const ShellWord& script, const ShellWord& folder, int depth) {
  const auto commands = parse_shell(script.text, folder);
  if (!commands) return {unknown_effect(script.text)};
  Effects effects;
  if (!script.known) effects.push_back(unknown_effect(script.text));
  for (const ShellCommand& command : *commands) {
    Effects own = command_effects(command, depth);
    for (const ShellWord& file : command.files_read) add_to_each(own, {operand_term(resolved(command.folder, file))});
    if (command.repeats) add_to_each(own, {warning("in a loop")});
    add_writes(own, command, command.files_overwritten, "overwrite");
    add_writes(own, command, command.files_appended, "append");
    append(effects, std::move(own));
  }
  for (Effect& effect : effects) effect.structured = true;
  return effects;
}

}  // namespace

Term operand_term(const ShellWord& word) {
  Term term = word.known ? name_term(word.text, Language::english) : warning(word.text);
  term.literal = true;
  return term;
}

Effects shell_effects(std::string_view script) { return script_effects({std::string(script)}, {}, 0); }

}  // namespace proofgate::gate::rules
