#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/word.hpp"

namespace proofgate::shell {

// The variable of a `for` loop over several words, which stands in commands as `$NAME`.
struct LoopVariable {
  std::string name;
  Words values;
};

// A simple command, wherever it stood: in a chain, a pipe, a subshell, a loop or a substitution.
struct Command {
  Words words;
  // The NAME=value words before the program.
  Words environment;
  Words files_read;
  Words files_overwritten;
  Words files_appended;
  // A here-document or a here-string.
  std::optional<Word> input;
  // Where earlier `cd` commands have led; empty for the starting folder.
  Word folder;
  bool reads_pipe = false;
  // The index of the command that writes to that pipe.
  std::optional<std::size_t> piped_from;
  bool repeats = false;
  LoopVariable loop;
  // It has no words, only the redirections of the loop or group that it ends.
  bool ends_group = false;
  // The script defines a function of this name.
  bool calls_function = false;
};

// Variables by name. PWD is the starting folder, and "$(PROGRAM)" what that program is known to print.
using Values = std::map<std::string, Word>;

struct Script {
  // Every command that the script can run, in order, `cd` and assignments left out.
  std::vector<Command> commands;
  // False when the list does not say all that the script does: it has functions, `case`, arrays, arithmetic or traps,
  // or it changes how the shell finds programs.
  bool followed = true;
};

// Nothing for a syntax error, and for nesting more than 16 deep.
std::optional<Script> parse_script(std::string_view script, Values values);

}  // namespace proofgate::shell
