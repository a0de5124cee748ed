#pragma once

#include "shell/script.hpp"

namespace proofgate::shell {

// What a script's variables hold at one point, the folder (PWD) among them. A subshell works on a copy.
class Variables {
 public:
  explicit Variables(Values values) : values_(std::move(values)) {}

  const Word* find(const std::string& name) const;
  Word folder() const;
  const LoopVariable& loop() const { return loop_; }

  // Follows a command that sets variables or changes the folder, and says whether that is all it does. Without
  // `certain`, the command may not run, or not in this shell.
  bool follow(const Command& command, bool certain, bool behind_and);
  // What was set behind an `&&` may not have been set at all once the chain ends.
  void end_chain();

  // Whether one of the commands changed how the shell finds programs or splits words.
  bool changed_shell() const { return changed_shell_; }

 private:
  void set(const std::string& name, Word value);
  void begin_loop(const Words& words);
  void change_folder(const Command& command);

  Values values_;
  LoopVariable loop_;
  Words pushed_folders_;
  std::vector<std::string> conditional_;
  bool certain_ = true;
  bool behind_and_ = false;
  bool changed_shell_ = false;
};

// `export` and its kin, whose arguments are assignments.
bool declares_variables(std::string_view program);

}  // namespace proofgate::shell
