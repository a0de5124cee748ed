#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate::gate::rules {

struct ShellWord {
  // Without its quotes, and with the script's own variables filled in.
  std::string text;
  // False when a part of it is only known once the script runs.
  bool known = true;
};

// A simple command, wherever it stood: in a chain, a pipe, a subshell, a loop or a substitution.
struct ShellCommand {
  std::vector<ShellWord> words;
  // The NAME=value words before the program.
  std::vector<ShellWord> environment;
  std::vector<ShellWord> files_read;
  std::vector<ShellWord> files_overwritten;
  std::vector<ShellWord> files_appended;
  // A here-document or a here-string.
  std::optional<ShellWord> input;
  // Where earlier `cd` commands have led; empty for the starting folder.
  ShellWord folder;
  bool reads_pipe = false;
  // The index of the command that writes to that pipe.
  std::optional<std::size_t> piped_from;
  bool repeats = false;
  // It has no words, only the redirections of the loop or group that it ends.
  bool ends_group = false;
  // The script defines a function of this name.
  bool calls_function = false;
};

// Variables by name. PWD is the starting folder, and "$(PROGRAM)" what that program is known to print.
using ShellValues = std::map<std::string, ShellWord>;

struct ShellScript {
  // Every command that the script can run, in order, `cd` and assignments left out.
  std::vector<ShellCommand> commands;
  // False when the list does not say all that the script does: it has functions, `case`, arrays, arithmetic or traps,
  // or it changes how the shell finds programs.
  bool followed = true;
};

// Nothing for a syntax error, and for nesting more than 16 deep.
std::optional<ShellScript> scan_shell(std::string_view script, ShellValues values);
// The same, and nothing for a script that is not followed.
std::optional<std::vector<ShellCommand>> parse_shell(std::string_view script, const ShellWord& folder = {});

// The path as seen from the starting folder.
ShellWord resolved(const ShellWord& folder, const ShellWord& path);

}  // namespace proofgate::gate::rules
