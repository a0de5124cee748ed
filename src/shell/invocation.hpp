#pragma once

#include "shell/program_table.hpp"
#include "shell/word.hpp"

namespace proofgate::shell {

// An option as the table reads it, however it was spelt.
struct Option {
  // Those of the table, joined by `|`; or else the one that was written.
  std::string spellings;
  bool is_listed = false;
  // What follows the spellings in the table: the sort of its value, and what it does.
  std::string_view value_sort;
  std::string_view result;
  std::optional<Word> value;
};

struct Operand {
  Word word;
  // In the command's words.
  std::size_t place;
  // It follows an option that the table lacks, and may be that option's value.
  bool may_be_value = false;
};

// One program's words, sorted into subcommands, options and operands. This is the only reader of options.
class Invocation {
 public:
  // There is at least one word.
  explicit Invocation(Words command);

  // The program with its subcommands: "git stash drop".
  const std::string& name() const { return name_; }
  std::string_view program() const;
  bool is_known() const { return !entries_.empty(); }
  // That of the innermost subcommand which has one.
  std::string_view reach() const;
  // Only for a known program.
  const ProgramEntry& entry() const { return entries_.back(); }
  bool has_mode(std::string_view mode) const;

  const Words& words() const { return words_; }
  const std::vector<Option>& options() const { return options_; }
  bool has(std::string_view spelling) const;
  std::optional<Word> value_of(std::string_view spelling) const;
  const std::vector<Operand>& operands() const { return operands_; }
  Words operand_words() const;
  // Of a program that runs another: that one's words.
  const Words& inner_command() const { return inner_command_; }

 private:
  bool enter(const std::string& name);
  void read_operand(std::size_t place, bool may_be_value);
  bool begins_inner_command(const Word& word, bool may_be_value) const;
  std::optional<Option> find_option(std::string_view spelling) const;
  void read_option(const Word& word);
  void read_cluster(const Word& word);
  void add_option(Option option, std::optional<Word> attached);

  Words words_;
  std::size_t next_ = 1;
  std::string name_;
  std::vector<ProgramEntry> entries_;
  std::vector<Option> options_;
  std::vector<Operand> operands_;
  Words inner_command_;
};

}  // namespace proofgate::shell
