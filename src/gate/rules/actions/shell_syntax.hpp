#pragma once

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
  bool repeats = false;
};

// Every command that the script can run, in order, `cd` and assignments left out. Nothing for a syntax error, and for
// what this reader does not follow: functions, `case`, arrays, and nesting more than 16 deep.
std::optional<std::vector<ShellCommand>> parse_shell(std::string_view script, const ShellWord& folder = {});

// The path as seen from the starting folder.
ShellWord resolved(const ShellWord& folder, const ShellWord& path);

}  // namespace proofgate::gate::rules
