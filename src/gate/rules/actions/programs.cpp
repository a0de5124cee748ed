#include <re2/re2.h>

#include <ranges>

#include "base/text.hpp"
#include "gate/rules/actions/command_table.hpp"
#include "gate/rules/actions/shell.hpp"
#include "gate/rules/actions/sql.hpp"
#include "gate/rules/language/clauses.hpp"
#include "gate/rules/language/reader.hpp"
#include "gate/rules/language/scanner.hpp"
#include "gate/rules/language/words.hpp"

namespace proofgate::gate::rules {
namespace {

// A word of commands.txt: `force`, `package?` or `^changes?`.
Terms implied_terms(std::string_view word) {
  const bool optional = word.ends_with('?');
  const bool negated = word.starts_with('^');
  word = word.substr(negated ? 1 : 0, word.size() - (negated ? 1 : 0) - (optional ? 1 : 0));
  Terms terms = content_of(read_terms(spaced(word), Language::english));
  return with(with(std::move(terms), &Term::optional, optional), &Term::negated, negated);
}

Terms said_terms(const ShellWord& word) {
  return with(content_of(read_terms(word.text, language_of(word.text))), &Term::said, true);
}

// An operand that names no file: "production", "3", "deployment/api".
Terms plain_terms(const ShellWord& word) {
  if (!word.known) return {operand_term(word)};
  if (const auto [sort, name] = base::cut(word.text, "/"); !name.empty() && english_term(sort).is_generic()) {
    return {english_term(sort), operand_term({std::string(name)})};
  }
  Terms terms = read_terms(word.text, Language::english);
  const bool typed = terms.size() == 1 &&
                     (terms[0].is_value() || terms[0].is(Kind::attribute, Kind::address) || terms[0].is_generic());
  return typed ? terms : Terms{operand_term(word)};
}

class ProgramReader {
 public:
  explicit ProgramReader(const ShellCommand& command) : command_(command), name_(command.words[0].text) {}

  Effects run() {
    if (!enter(name_)) return {script_effect()};
    bool options = true;
    for (next_ = 1; next_ < command_.words.size();) {
      const ShellWord& word = command_.words[next_++];
      if (options && word.text == "--") {
        options = false;
        if (meaning_of("--")) read_flag("--", std::nullopt);
      } else if (options && word.text.size() > 1 && word.text[0] == '-') {
        read_flags(word);
      } else if (word.known && !word.text.starts_with('@') && meaning_of(word.text).value_or("").starts_with('>')) {
        read_flag(word.text, std::nullopt);
      } else if (!operands_.empty() || !word.known || !enter(name_ + " " + word.text)) {
        operands_.push_back(word);
      }
    }
    if (has_mode("@sql")) return database_effects();
    read_operands();
    for (const std::string_view word : specs_.back()->words) append_phrase(terms_, implied_terms(word));
    const std::string_view verb = changed_verb_.empty() ? specs_.back()->verb : changed_verb_;
    if (verb == "?" || opaque_) return {unknown_effect(name_)};
    return {{.verb = Senses(verb), .text = name_, .terms = std::move(terms_)}};
  }

 private:
  // A script of the user's own can be run when the mandate names it.
  Effect script_effect() const {
    if (!name_.contains('/') && !name_.ends_with(".sh")) return unknown_effect(name_);
    Effect effect{.verb = Senses("run"), .text = name_, .unsure = true};
    append_phrase(effect.terms, {operand_term(resolved(command_.folder, command_.words[0]))});
    for (const ShellWord& word : std::span(command_.words).subspan(1)) append_phrase(effect.terms, plain_terms(word));
    return effect;
  }

  bool enter(const std::string& name) {
    const CommandSpec* spec = find_command_spec(name);
    if (!spec) return false;
    specs_.push_back(spec);
    name_ = name;
    return true;
  }

  bool has_mode(std::string_view mode) const { return base::contains(specs_.back()->flags, mode); }

  // What follows the flag's name in the table, the innermost subcommand first.
  std::optional<std::string_view> meaning_of(std::string_view flag) const {
    for (const CommandSpec* spec : specs_ | std::views::reverse) {
      for (const std::string_view entry : spec->flags) {
        if (entry.substr(0, entry.find_first_of("=>")) == flag) return entry.substr(flag.size());
      }
    }
    return std::nullopt;
  }

  void read_flags(const ShellWord& word) {
    const auto [flag, attached] = base::cut(word.text, "=");
    if (!word.known) opaque_ = true;
    if (meaning_of(flag) || flag.starts_with("--")) {
      read_flag(flag, word.text.contains('=') ? std::optional(attached) : std::nullopt);
      return;
    }
    for (std::size_t index = 1; index < word.text.size(); ++index) {
      const std::string letter{'-', word.text[index]};
      const bool takes_rest = meaning_of(letter).value_or("").starts_with('=') && index + 1 < word.text.size();
      read_flag(letter, takes_rest ? std::optional(std::string_view(word.text).substr(index + 1)) : std::nullopt);
      if (takes_rest) return;
    }
  }

  void read_flag(std::string_view flag, std::optional<std::string_view> attached) {
    const auto meaning = meaning_of(flag);
    // `--dry-run=none` turns a switch off again.
    if (!meaning || (attached && meaning->starts_with('>'))) {
      if (meaning || !has_mode("*"))
        append_phrase(terms_, {{.kind = Kind::alarm, .key = std::string(flag), .text = std::string(flag)}});
      return;
    }
    const auto [value_kind, result] = base::cut(*meaning, ">");
    Terms terms;
    if (result.starts_with('!')) {
      const auto [verb, word] = base::cut(result.substr(1), "+");
      changed_verb_ = verb;
      terms = implied_terms(word);
      opaque_ = opaque_ || changed_verb_ == "?";
    } else if (!result.empty()) {
      terms = implied_terms(result);
    }
    if (attached && !value_kind.empty()) {
      append(terms, value_terms(value_kind, {std::string(*attached)}));
    } else if (!value_kind.empty() && next_ < command_.words.size()) {
      append(terms, value_terms(value_kind, command_.words[next_++]));
    }
    append_phrase(terms_, std::move(terms));
  }

  Terms value_terms(std::string_view kind, const ShellWord& value) {
    if (kind == "=_") return {};
    if (kind == "=~") return said_terms(value);
    if (kind == "=^") return with({operand_term(value)}, &Term::negated, true);
    if (kind == "=@" || kind == "=to") return with(plain_terms(value), &Term::role, kind == "=@" ? Role::at : Role::to);
    if (kind != "=sql") return plain_terms(value);
    statements_.push_back(value);
    return {};
  }

  void read_operands() {
    // `git branch` lists and `git branch NAME` creates.
    if (has_mode("@creates") && !operands_.empty() && changed_verb_.empty()) changed_verb_ = "create";
    if (has_mode("@printing") && (operands_.empty() || !prints_lines(operands_[0].text))) opaque_ = true;
    const bool uses_paths = has_mode("@paths") || has_mode("@move") || has_mode("@pattern");
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      const ShellWord& operand = operands_[index];
      const bool last_of_several = index > 0 && index + 1 == operands_.size();
      Terms terms = has_mode("@text") || (index == 0 && has_mode("@pattern")) ? said_terms(operand)
                    : uses_paths           ? Terms{operand_term(resolved(command_.folder, operand))}
                    : has_mode("@refspec") ? refspec_terms(operand)
                                           : plain_terms(operand);
      if ((has_mode("@move") || has_mode("@onto")) && last_of_several)
        terms = with(std::move(terms), &Term::role, Role::to);
      append_phrase(terms_, std::move(terms));
    }
    if (!command_.folder.text.empty() && (!uses_paths || operands_.empty()) && !has_mode("@text")) {
      append_phrase(terms_, with({operand_term(command_.folder)}, &Term::role, Role::at));
    }
  }

  // Other sed and awk programs can write files and start commands.
  static bool prints_lines(const std::string& program) {
    static const RE2 printing(R"(\d+(,(\d+|\$))?p|\{ ?print [$\d, ]+\})");
    return RE2::FullMatch(program, printing);
  }

  // `+a:b` forces a onto b, and `:b` deletes b.
  Terms refspec_terms(const ShellWord& operand) {
    std::string_view text = operand.text;
    if (text == "origin" || text == "HEAD") return with({operand_term(operand)}, &Term::optional, true);
    Terms terms = text.starts_with('+') ? implied_terms("force") : Terms{};
    if (text.starts_with('+')) text.remove_prefix(1);
    const auto [source, target] = base::cut(text, ":");
    if (source.empty()) {
      changed_verb_ = "delete";
      append(terms, implied_terms("remote"));
    }
    if (!source.empty() && source != "HEAD") terms.push_back(operand_term({std::string(source), operand.known}));
    if (!target.empty())
      append(terms, with({operand_term({std::string(target), operand.known})}, &Term::role, Role::to));
    return terms;
  }

  Effects database_effects() {
    if (command_.input) statements_.push_back(*command_.input);
    for (const ShellWord& operand : operands_) {
      if (operand.text.contains(' ')) {
        statements_.push_back(operand);
      } else {
        append_phrase(terms_, plain_terms(operand));
      }
    }
    Effects effects;
    for (const ShellWord& statement : statements_) {
      append(effects, statement.known ? sql_effects(statement.text) : Effects{unknown_effect(statement.text)});
    }
    if (effects.empty() || opaque_) effects.push_back(unknown_effect(name_));
    for (Effect& effect : effects) append_phrase(effect.terms, terms_);
    return effects;
  }

  const ShellCommand& command_;
  std::string name_;
  std::vector<const CommandSpec*> specs_;
  std::size_t next_ = 1;
  std::vector<ShellWord> operands_;
  std::vector<ShellWord> statements_;
  Terms terms_;
  std::string_view changed_verb_;
  bool opaque_ = false;
};

}  // namespace

Effects program_effects(const ShellCommand& command) { return ProgramReader(command).run(); }

}  // namespace proofgate::gate::rules
