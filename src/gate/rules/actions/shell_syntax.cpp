#include "gate/rules/actions/shell_syntax.hpp"

#include <map>

#include "base/text.hpp"
#include "gate/rules/language/scanner.hpp"

namespace proofgate::gate::rules {
namespace {

struct ShellSyntaxError {};

constexpr int k_max_shell_depth = 16;
// Doubling a variable again and again would otherwise fill the memory.
constexpr std::size_t k_max_variable = 1024;

std::size_t identifier_length(std::string_view text) {
  return std::ranges::find_if_not(text, is_identifier) - text.begin();
}

class ShellParser {
 public:
  ShellParser(std::string_view script, const ShellWord& folder) : rest_(script) { variables_["PWD"] = folder; }

  std::vector<ShellCommand> run() {
    list(false);
    if (!documents_.empty() || blocks_ != 0) throw ShellSyntaxError{};
    return std::move(commands_);
  }

 private:
  struct Document {
    std::size_t command;
    std::string delimiter;
    bool expands;
  };

  bool eat(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_until(char closing) {
    if (!rest_.contains(closing)) throw ShellSyntaxError{};
    const std::string_view taken = take(rest_.find(closing));
    take(1);
    return taken;
  }

  void skip_blanks() {
    while (eat(" ") || eat("\t") || eat("\r") || eat("\\\n") || eat("\\\r\n")) continue;
    if (rest_.starts_with('#')) take(rest_.find('\n'));
  }

  bool at_word_end() const { return rest_.empty() || std::string_view(" \t\r\n;&|()<>").contains(rest_[0]); }

  void list(bool nested) {
    std::string_view joint = ";";
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      if (eat(")")) {
        if (!nested) throw ShellSyntaxError{};
        return;
      }
      if (eat("\n")) {
        read_documents();
        continue;
      }
      if (eat("(")) {
        subshell();
      } else {
        command(joint);
      }
      joint = next_joint();
    }
    if (nested) throw ShellSyntaxError{};
  }

  std::string_view next_joint() {
    skip_blanks();
    if (eat("&&")) return "&&";
    const std::string_view joint = eat("||") ? "||" : eat("|&") || eat("|") ? "|" : ";";
    if (joint == ";" && !eat(";")) eat("&");
    // What was set behind an `&&` may not have been set at all once the chain ends.
    if (joint != "|") {
      for (const std::string& name : std::exchange(conditional_, {})) variables_[name].known = false;
    }
    return joint;
  }

  void subshell() {
    if (++depth_ > k_max_shell_depth || variables_.size() > 64) throw ShellSyntaxError{};
    const auto outer = std::pair(variables_, conditional_);
    list(true);
    std::tie(variables_, conditional_) = outer;
    --depth_;
  }

  void command(std::string_view joint) {
    ShellCommand command{.folder = variables_["PWD"], .reads_pipe = joint == "|"};
    std::vector<Document> documents;
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      if (redirect(command, documents)) continue;
      if (at_word_end()) break;
      const std::size_t name = identifier_length(rest_);
      const bool assigns = name > 0 && rest_.substr(name).starts_with('=') &&
                           (command.words.empty() || command.words[0].text == "export");
      ShellWord next = word();
      if (assigns || !command.words.empty() || !take_keyword(next.text)) {
        (assigns ? command.environment : command.words).push_back(std::move(next));
      }
    }
    if (rest_.starts_with('(') && (!command.words.empty() || !command.environment.empty())) throw ShellSyntaxError{};
    command.repeats = loops_;
    if (take_state(command, joint)) command.words.clear();
    for (Document& document : documents) documents_.push_back({commands_.size(), document.delimiter, document.expands});
    const bool redirects = !command.files_overwritten.empty() || !command.files_appended.empty() || !documents.empty();
    if (!command.words.empty() || redirects) commands_.push_back(std::move(command));
  }

  bool take_keyword(std::string_view word) {
    if (word == "case" || word == "function" || word == "select") throw ShellSyntaxError{};
    if (word == "if" || word == "do" || word == "{") ++blocks_;
    if (word == "fi" || word == "done" || word == "}") --blocks_;
    // A later round of a loop sees what an earlier round assigned.
    if (word == "do" || word == "while" || word == "until") loops_ = true;
    return base::contains(std::array{"if", "then", "elif", "else", "fi", "while", "until", "do", "done", "{", "}", "!"},
                          word);
  }

  // Follows a command that only changes the shell's variables or folder.
  bool take_state(const ShellCommand& command, std::string_view joint) {
    const std::string program = command.words.empty() ? "" : command.words[0].text;
    const bool detached =
        rest_.starts_with('|') != rest_.starts_with("||") || rest_.starts_with('&') != rest_.starts_with("&&");
    const bool certain = blocks_ == 0 && joint != "||" && joint != "|" && !detached;
    const auto set = [&](const std::string& name, ShellWord value) {
      if (value.text.size() > k_max_variable || name == "IFS") throw ShellSyntaxError{};
      variables_[name] = {std::move(value.text), value.known && certain};
      if (joint == "&&") conditional_.push_back(name);
    };
    if (program == "for" && command.words.size() > 1) {
      variables_.erase(command.words[1].text);
    } else if (program == "cd" && command.words.size() <= 2) {
      const ShellWord target = command.words.size() == 2 ? command.words[1] : ShellWord{"~"};
      set("PWD", resolved(command.folder, {target.text, target.known && target.text != "-"}));
    } else if (program.empty()) {
      for (const ShellWord& assignment : command.environment) {
        const auto [name, value] = base::cut(assignment.text, "=");
        if (name == "PATH" || name == "PWD" || name == "CDPATH") throw ShellSyntaxError{};
        set(std::string(name), {std::string(value), assignment.known});
      }
    } else {
      return false;
    }
    return true;
  }

  bool redirect(ShellCommand& command, std::vector<Document>& documents) {
    if (eat("<(") || eat(">(")) {
      subshell();
      command.words.push_back({"(…)", false});
      return true;
    }
    if (rest_.size() > 1 && (is_digit(rest_[0]) || rest_[0] == '&') && rest_[1] == '>') take(1);
    const auto target = [&] {
      skip_blanks();
      if (at_word_end()) throw ShellSyntaxError{};
      return word();
    };
    if (eat("<<<")) {
      command.input = target();
    } else if (eat("<<-") || eat("<<")) {
      const std::string_view before = rest_;
      const std::string delimiter = target().text;
      const std::string_view written = before.substr(0, before.size() - rest_.size());
      documents.push_back({0, delimiter, written.find_first_of("'\"\\") == std::string_view::npos});
    } else if (eat(">&")) {
      if (ShellWord file = target(); !base::parse_number<int>(file.text)) command.files_overwritten.push_back(file);
    } else if (eat(">>")) {
      command.files_appended.push_back(target());
    } else if (eat(">|") || eat(">") || eat("<>")) {
      command.files_overwritten.push_back(target());
    } else if (eat("<")) {
      command.files_read.push_back(target());
    } else {
      return false;
    }
    return true;
  }

  void read_documents() {
    for (const Document& document : std::exchange(documents_, {})) {
      std::string body;
      while (true) {
        if (rest_.empty()) throw ShellSyntaxError{};
        const std::string_view line = take(rest_.find('\n'));
        eat("\n");
        if (base::trim(line) == document.delimiter) break;
        body.append(line).append("\n");
      }
      ShellWord input{document.expands ? "" : body};
      const std::string_view after = std::exchange(rest_, document.expands ? std::string_view(body) : "");
      while (!rest_.empty()) expand_next(input, true);
      rest_ = after;
      commands_[document.command].input = std::move(input);
    }
  }

  ShellWord word() {
    ShellWord result;
    bool in_braces = false;
    while (!at_word_end()) {
      if (eat("'")) {
        result.text += take_until('\'');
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

  void expand_next(ShellWord& word, bool quoted) {
    if (rest_.empty()) throw ShellSyntaxError{};
    if (eat("\\\n")) return;
    if (eat("\\")) {
      if (quoted && !rest_.empty() && !std::string_view("$`\"\\").contains(rest_[0])) word.text += '\\';
      word.text += take(1);
    } else if (eat("$(")) {
      subshell();
      word = {std::move(word.text) + "$(…)", false};
    } else if (eat("`")) {
      const std::string script = std::string(take_until('`')) + ")";
      const std::string_view after = std::exchange(rest_, script);
      subshell();
      if (!rest_.empty()) throw ShellSyntaxError{};
      rest_ = after;
      word = {std::move(word.text) + "`…`", false};
    } else if (eat("$")) {
      substitute(word, quoted);
    } else {
      word.text += take(1);
    }
  }

  void substitute(ShellWord& word, bool quoted) {
    const std::string name(eat("{") ? take_until('}') : take(identifier_length(rest_)));
    if (name.find_first_of("$`=") != std::string::npos || (name.empty() && !quoted && rest_.starts_with('\''))) {
      throw ShellSyntaxError{};
    }
    const auto found = variables_.find(name);
    if (found == variables_.end() || name == "PWD") {
      word.text += name == "HOME" ? "~" : "$" + name;
      word.known = word.known && name == "HOME";
      return;
    }
    word.text += found->second.text;
    const bool splits = !quoted && found->second.text.find_first_of(" \t\n") != std::string::npos;
    word.known = word.known && found->second.known && !splits && !loops_;
  }

  std::string_view rest_;
  std::vector<ShellCommand> commands_;
  std::vector<Document> documents_;
  std::map<std::string, ShellWord> variables_;
  std::vector<std::string> conditional_;
  int depth_ = 0;
  int blocks_ = 0;
  bool loops_ = false;
};

}  // namespace

std::optional<std::vector<ShellCommand>> parse_shell(std::string_view script, const ShellWord& folder) {
  try {
    return ShellParser(script, folder).run();
  } catch (const ShellSyntaxError&) {
    return std::nullopt;
  }
}

ShellWord resolved(const ShellWord& folder, const ShellWord& path) {
  if (path.text.starts_with('/') || path.text.starts_with('~')) return path;
  const bool known = folder.known && path.known;
  if (folder.text.empty()) return {path.text, known};
  const std::string_view relative = std::string_view(path.text).substr(path.text.starts_with("./") ? 2 : 0);
  if (relative == "." || relative.empty()) return {folder.text, known};
  return {folder.text + (folder.text.ends_with('/') ? "" : "/") + std::string(relative), known};
}

}  // namespace proofgate::gate::rules
