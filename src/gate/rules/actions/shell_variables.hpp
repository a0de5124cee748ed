#pragma once

#include "gate/rules/actions/shell_syntax.hpp"

namespace proofgate::gate::rules {

// What a script's variables hold at one point, the folder (PWD) among them. A subshell works on a copy.
class ShellVariables {
 public:
  explicit ShellVariables(ShellValues values) : values_(std::move(values)) {}

  const ShellWord* find(const std::string& name) const;
  ShellWord folder() const;

  // Follows a command that sets variables or changes the folder, and says whether that is all it does. Without
  // `certain`, the command may not run, or not in this shell.
  bool follow(const ShellCommand& command, bool certain, bool behind_and);
  // What was set behind an `&&` may not have been set at all once the chain ends.
  void end_chain();

  // Whether one of the commands changed how the shell finds programs or splits words.
  bool changed_shell() const { return changed_shell_; }

 private:
  void set(const std::string& name, ShellWord value);
  void change_folder(const ShellCommand& command);

  ShellValues values_;
  std::vector<ShellWord> pushed_folders_;
  std::vector<std::string> conditional_;
  bool certain_ = true;
  bool behind_and_ = false;
  bool changed_shell_ = false;
};

// `export` and its kin, whose arguments are assignments.
bool declares_variables(std::string_view program);

}  // namespace proofgate::gate::rules
