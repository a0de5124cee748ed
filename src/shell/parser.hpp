#pragma once

#include <set>

#include "shell/variables.hpp"

namespace proofgate::shell {

struct SyntaxError {};

// The inside of parse_script. parser.cpp reads commands, and parser_words.cpp their words.
class Parser {
 public:
  Parser(std::string_view script, Values values) : script_(script), rest_(script), variables_(std::move(values)) {}

  // Throws SyntaxError.
  Script run();

 private:
  static constexpr int k_max_depth = 16;

  struct Document {
    std::size_t command;
    std::string delimiter;
    bool expands;
    bool indented;
  };

  void list(bool nested);
  std::string_view next_joint();
  void subshell();
  void inner_script(const std::string& script);
  void command(std::string_view joint);
  void add_word(Command& command);
  void finish(Command command, std::string_view joint, std::vector<Document> documents);
  bool take_keyword(std::string_view keyword, Command& command);
  void define_function(const std::string& name);
  void case_pattern();
  bool redirect(Command& command, std::vector<Document>& documents);
  void read_documents();

  bool eat(std::string_view token);
  std::string_view take(std::size_t length);
  std::string_view take_until(char closing);
  void skip_blanks();
  bool at_word_end() const;
  std::size_t identifier_length() const;
  Word word();
  void skip_words_until(std::string_view closing);
  void skip_arithmetic();
  void escaped_string(Word& word);
  void expand_next(Word& word, bool quoted);
  void substitute_output(Word& word);
  void substitute(Word& word, bool quoted);
  bool may_change_between_rounds(const std::string& name);

  std::string_view script_;
  std::string_view rest_;
  Script result_;
  std::vector<Document> documents_;
  Variables variables_;
  std::map<std::string, bool> reassigned_;
  std::set<std::string> functions_;
  // The function being defined, and how many blocks were open before its body.
  std::optional<std::pair<std::string, int>> open_function_;
  int depth_ = 0;
  int blocks_ = 0;
  bool loops_ = false;
  bool expects_pattern_ = false;
  bool after_subshell_ = false;
};

}  // namespace proofgate::shell
