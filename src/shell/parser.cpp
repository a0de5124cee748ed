#include "shell/parser.hpp"

#include "base/text.hpp"

namespace proofgate::shell {

Script Parser::run() {
  list(false);
  if (!documents_.empty() || blocks_ != 0) throw SyntaxError{};
  return std::move(result_);
}

void Parser::list(bool nested) {
  std::string_view joint = ";";
  for (skip_blanks(); !rest_.empty(); skip_blanks()) {
    if (eat(")")) {
      if (!nested) throw SyntaxError{};
      return;
    }
    if (eat("\n")) {
      read_documents();
      continue;
    }
    if (expects_pattern_) {
      case_pattern();
      continue;
    }
    if (eat("((")) {
      skip_arithmetic();
    } else if (eat("(")) {
      subshell();
      after_subshell_ = true;
    } else {
      command(joint);
    }
    joint = next_joint();
  }
  if (nested) throw SyntaxError{};
}

std::string_view Parser::next_joint() {
  skip_blanks();
  if (eat("&&")) return "&&";
  expects_pattern_ = expects_pattern_ || eat(";;&") || eat(";;") || eat(";&");
  if (expects_pattern_ && blocks_ == 0) throw SyntaxError{};
  const std::string_view joint = eat("||") ? "||" : eat("|&") || eat("|") ? "|" : ";";
  if (joint == ";" && !eat(";")) eat("&");
  if (joint != "|") variables_.end_chain();
  return joint;
}

void Parser::subshell() {
  if (++depth_ > k_max_depth) throw SyntaxError{};
  Variables outer = variables_;
  list(true);
  variables_ = std::move(outer);
  --depth_;
}

void Parser::inner_script(const std::string& script) {
  const std::string closed = script + "\n)";
  const std::string_view after = std::exchange(rest_, closed);
  subshell();
  if (!rest_.empty()) throw SyntaxError{};
  rest_ = after;
}

void Parser::command(std::string_view joint) {
  Command command{.folder = variables_.folder(),
                  .reads_pipe = joint == "|",
                  .ends_group = std::exchange(after_subshell_, false) && joint == ";" && at_word_end()};
  if (command.reads_pipe && !result_.commands.empty()) command.piped_from = result_.commands.size() - 1;
  std::vector<Document> documents;
  for (skip_blanks(); !rest_.empty() && !expects_pattern_; skip_blanks()) {
    if (redirect(command, documents)) continue;
    if (at_word_end()) break;
    add_word(command);
  }
  if (command.words.size() == 1 && command.words[0].text == "for" && eat("((")) return skip_arithmetic();
  if (command.words.size() == 1 && rest_.starts_with('(')) return define_function(command.words[0].text);
  const bool has_words = !command.words.empty() || !command.environment.empty();
  if (has_words && rest_.starts_with('(') && command.words.size() != 1) throw SyntaxError{};
  finish(std::move(command), joint, std::move(documents));
}

void Parser::add_word(Command& command) {
  const std::string_view after_name = rest_.substr(identifier_length());
  const bool assigns = after_name.size() < rest_.size() &&
                       (after_name.starts_with('=') || after_name.starts_with("+=")) &&
                       (command.words.empty() || declares_variables(command.words[0].text));
  const bool plain = !rest_.starts_with('"') && !rest_.starts_with('\'') && !rest_.starts_with('\\');
  Word next = word();
  if (assigns && next.text.ends_with('=') && eat("(")) {
    skip_words_until(")");
    next = {next.text + "(…)", false};
  }
  if (assigns || !command.words.empty() || !plain || !take_keyword(next.text, command))
    (assigns ? command.environment : command.words).push_back(std::move(next));
}

void Parser::finish(Command command, std::string_view joint, std::vector<Document> documents) {
  command.repeats = loops_;
  command.loop = variables_.loop();
  const std::string program = command.words.empty() ? "" : command.words[0].text;
  if (program == "trap" && command.words.size() > 2) {
    result_.followed = false;
    inner_script(command.words[1].text);
  }
  // A function that calls itself can be a fork bomb.
  if (open_function_ && open_function_->first == program) command.words[0].known = false;
  const bool detached =
      rest_.starts_with('|') != rest_.starts_with("||") || rest_.starts_with('&') != rest_.starts_with("&&");
  const bool certain = blocks_ == 0 && joint != "||" && joint != "|" && !detached;
  if (variables_.follow(command, certain, joint == "&&")) command.words.clear();
  // The body is listed where it is defined. The name stays, since a program may have it where the call runs.
  command.calls_function = functions_.contains(program);
  result_.followed = result_.followed && !variables_.changed_shell();
  for (Document& document : documents) {
    document.command = result_.commands.size();
    documents_.push_back(document);
  }
  const bool redirects = !command.files_overwritten.empty() || !command.files_appended.empty() ||
                         !command.files_read.empty() || !documents.empty();
  if (!command.words.empty() || redirects) result_.commands.push_back(std::move(command));
}

bool Parser::take_keyword(std::string_view keyword, Command& command) {
  if (keyword == "[[") {
    skip_words_until("]]");
  } else if (keyword == "function") {
    skip_blanks();
    define_function(word().text);
  } else if (keyword == "case") {
    for (int count = 0; count < 2; ++count) {
      skip_blanks();
      word();
    }
    ++blocks_;
    expects_pattern_ = true;
    result_.followed = false;
  } else if (keyword == "if" || keyword == "do" || keyword == "{") {
    ++blocks_;
  } else if (keyword == "fi" || keyword == "done" || keyword == "}" || keyword == "esac") {
    --blocks_;
    command.ends_group = true;
    if (open_function_ && open_function_->second == blocks_) open_function_.reset();
  } else if (!base::contains(std::array{"then", "elif", "else", "while", "until", "!"}, keyword)) {
    return false;
  }
  loops_ = loops_ || keyword == "do" || keyword == "while" || keyword == "until";
  return true;
}

void Parser::define_function(const std::string& name) {
  skip_blanks();
  if (eat("(") && !base::trim(take_until(')')).empty()) throw SyntaxError{};
  functions_.insert(name);
  open_function_.emplace(name, blocks_);
  loops_ = true;
  result_.followed = false;
}

void Parser::case_pattern() {
  expects_pattern_ = false;
  if (rest_.starts_with("esac") && identifier_length() == 4) return;
  eat("(");
  skip_words_until(")");
}

bool Parser::redirect(Command& command, std::vector<Document>& documents) {
  if (eat("<(") || eat(">(")) {
    subshell();
    command.words.push_back({"(…)", false});
    return true;
  }
  if (rest_.size() > 1 && (std::isdigit(static_cast<unsigned char>(rest_[0])) != 0 || rest_[0] == '&') &&
      rest_[1] == '>')
    take(1);
  const auto target = [&] {
    skip_blanks();
    if (eat("<(") || eat(">(")) {
      subshell();
      return Word{"/dev/fd/63"};
    }
    if (at_word_end()) throw SyntaxError{};
    return word();
  };
  if (eat("<<<")) {
    command.input = target();
  } else if (eat("<<")) {
    const bool indented = eat("-");
    const std::string_view before = rest_;
    const std::string delimiter = target().text;
    const std::string_view written = before.substr(0, before.size() - rest_.size());
    documents.push_back({0, delimiter, written.find_first_of("'\"\\") == std::string_view::npos, indented});
  } else if (eat(">&") || eat("<&")) {
    const Word file = target();
    if (file.text != "-" && !base::parse_number<int>(file.text)) command.files_overwritten.push_back(file);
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

void Parser::read_documents() {
  for (const Document& document : std::exchange(documents_, {})) {
    std::string body;
    while (true) {
      if (rest_.empty()) throw SyntaxError{};
      while (document.indented && eat("\t")) continue;
      const std::string_view line = take(rest_.find('\n'));
      eat("\n");
      if (line == document.delimiter || line == document.delimiter + "\r") break;
      body.append(line).append("\n");
    }
    Word input{document.expands ? "" : body};
    const std::string_view after = std::exchange(rest_, document.expands ? std::string_view(body) : "");
    while (!rest_.empty()) expand_next(input, true);
    rest_ = after;
    result_.commands[document.command].input = std::move(input);
  }
}

std::optional<Script> parse_script(std::string_view script, Values values) {
  try {
    return Parser(script, std::move(values)).run();
  } catch (const SyntaxError&) {
    return std::nullopt;
  }
}

}  // namespace proofgate::shell
