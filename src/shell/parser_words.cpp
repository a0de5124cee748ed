#include "base/text.hpp"
#include "shell/parser.hpp"

namespace proofgate::shell {

bool Parser::eat(std::string_view token) {
  if (!rest_.starts_with(token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

std::string_view Parser::take(std::size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::string_view Parser::take_until(char closing) {
  if (!rest_.contains(closing)) throw SyntaxError{};
  const std::string_view taken = take(rest_.find(closing));
  take(1);
  return taken;
}

void Parser::skip_blanks() {
  while (eat(" ") || eat("\t") || eat("\r") || eat("\\\n") || eat("\\\r\n")) continue;
  if (rest_.starts_with('#')) take(rest_.find('\n'));
}

bool Parser::at_word_end() const { return rest_.empty() || std::string_view(" \t\r\n;&|()<>").contains(rest_[0]); }

std::size_t Parser::identifier_length() const { return std::ranges::find_if_not(rest_, is_identifier) - rest_.begin(); }

Word Parser::word() {
  Word result;
  bool in_braces = false;
  while (!at_word_end()) {
    if (eat("'")) {
      result.text += take_until('\'');
    } else if (eat("$'")) {
      escaped_string(result);
    } else if (eat("\"")) {
      while (!eat("\"")) expand_next(result, true);
    } else {
      // `{a,b}` and `{1..9}` make several words.
      in_braces = in_braces || rest_[0] == '{';
      if (in_braces && (rest_[0] == ',' || rest_.starts_with(".."))) result.known = false;
      expand_next(result, false);
    }
  }
  return result;
}

// The inside of an array or of `[[ ]]`, where only substitutions run anything.
void Parser::skip_words_until(std::string_view closing) {
  result_.followed = false;
  for (skip_blanks(); !eat(closing); skip_blanks()) {
    if (rest_.empty()) throw SyntaxError{};
    if (eat("<(") || eat(">(")) {
      subshell();
    } else if (at_word_end()) {
      take(1);
    } else {
      word();
    }
  }
}

// After `((`.
void Parser::skip_arithmetic() {
  result_.followed = false;
  if (++depth_ > k_max_depth) throw SyntaxError{};
  Word ignored;
  for (int open = 0; open > 0 || !eat("))");) {
    open += rest_.starts_with('(') ? 1 : rest_.starts_with(')') ? -1 : 0;
    // It was two subshells after all.
    if (open < 0) throw SyntaxError{};
    expand_next(ignored, true);
  }
  --depth_;
}

// After `$'`.
void Parser::escaped_string(Word& word) {
  result_.followed = false;
  while (!eat("'")) {
    if (rest_.empty()) throw SyntaxError{};
    if (!eat("\\")) {
      word.text += take(1);
      continue;
    }
    const std::string_view letter = take(1);
    word.text += letter == "n" ? "\n" : letter == "t" ? "\t" : letter;
    word.known = word.known && std::string_view("nt\\'\"").contains(letter);
  }
}

void Parser::expand_next(Word& word, bool quoted) {
  if (rest_.empty()) throw SyntaxError{};
  if (eat("\\\n")) return;
  if (eat("\\")) {
    if (quoted && !rest_.empty() && !std::string_view("$`\"\\").contains(rest_[0])) word.text += '\\';
    word.text += take(1);
  } else if (eat("$((")) {
    skip_arithmetic();
    word = {std::move(word.text) + "$((…))", false};
  } else if (eat("$(")) {
    substitute_output(word);
  } else if (eat("`")) {
    inner_script(std::string(take_until('`')));
    word = {std::move(word.text) + "`…`", false};
  } else if (eat("$")) {
    substitute(word, quoted);
  } else {
    word.text += take(1);
  }
}

void Parser::substitute_output(Word& word) {
  const std::size_t before = result_.commands.size();
  subshell();
  const bool one_command = result_.commands.size() == before + 1 && !result_.commands.back().words.empty();
  const std::string program = one_command ? result_.commands.back().words[0].text : "";
  std::string line;
  for (const Word& each : one_command ? result_.commands.back().words : Words())
    line += (line.empty() ? "" : " ") + each.text;
  const Word* output = program == "pwd" ? &result_.commands.back().folder : variables_.find("$(" + line + ")");
  if (!output) output = variables_.find("$(" + program + ")");
  const bool known = output && output->known && !output->text.empty() && (program != "pwd" || output->text[0] == '/');
  word = {std::move(word.text) + (known ? output->text : "$(…)"), word.known && known};
}

// A later round of a loop, or a later call of a function, sees what was assigned after it in the text.
bool Parser::may_change_between_rounds(const std::string& name) {
  if (!loops_) return false;
  const auto [known, is_new] = reassigned_.try_emplace(name);
  if (!is_new) return known->second;
  int mentions = 0;
  for (auto at = script_.find(name); at != std::string_view::npos; at = script_.find(name, at + name.size())) {
    const char before = at == 0 ? ' ' : script_[at - 1];
    const char after = at + name.size() == script_.size() ? ' ' : script_[at + name.size()];
    if (std::string_view(" \t\n;&|(").contains(before) && !is_identifier(after)) ++mentions;
  }
  return known->second = mentions > 1;
}

void Parser::substitute(Word& word, bool quoted) {
  const bool braced = eat("{");
  std::string name(take(identifier_length()));
  if (braced && !eat("}")) {
    if (++depth_ > k_max_depth) throw SyntaxError{};
    Word operation;
    while (!eat("}")) expand_next(operation, true);
    --depth_;
    result_.followed = result_.followed && operation.known && !operation.text.contains('=');
    name += operation.text;
  }
  if (name.empty() && !braced && (at_word_end() || rest_[0] == '"')) {
    word.text += '$';
    return;
  }
  if (name.empty() && !braced && std::string_view("#?$!@*").contains(rest_[0])) name = take(1);
  const Word* value = variables_.find(name);
  if (!value || (name == "PWD" && !value->text.starts_with('/'))) {
    word.text += name == "HOME" ? "~" : "$" + name;
    word.known = word.known && name == "HOME";
    return;
  }
  word.text += value->text;
  const bool splits = !quoted && value->text.find_first_of(" \t\n") != std::string::npos;
  word.known = word.known && value->known && !splits && !may_change_between_rounds(name);
}

}  // namespace proofgate::shell
