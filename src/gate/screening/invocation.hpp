#pragma once

#include <span>

#include "gate/rules/actions/shell_syntax.hpp"

namespace proofgate::gate {

using rules::ShellWord;
using ShellWords = std::vector<ShellWord>;

// How a command came to be run.
struct Origin {
  int depth = 0;
  // On another machine or in a container, where our files say nothing.
  bool remote = false;
  // The other machine is a server, where updating or restarting software is a deployment.
  bool on_server = false;
  // In a script or manifest of the project. Those are full of computed words, so only what is plain to see counts.
  bool in_file = false;
  // The command that the agent wrote.
  std::string typed;
  // What the rules should read in place of the command, such as the `find` around an `rm`.
  std::string action;

  Origin deeper() const {
    Origin inner = *this;
    ++inner.depth;
    return inner;
  }
};

// One program with its arguments.
struct Invocation {
  ShellWords words;
  ShellWord folder;
  // What it reads on standard input, if the script shows that.
  std::optional<ShellWord> input;
  // The command that writes to its standard input.
  std::optional<ShellWords> feeder;
  Origin origin;

  // Without its folder, and without the version of `npx tool@2`.
  std::string program() const;
  // Whether one of the options is given, alone, in a cluster such as -rf, or with a value.
  bool has(std::initializer_list<std::string_view> options) const;
  bool has(std::string_view option) const;
  std::optional<ShellWord> value_of(std::initializer_list<std::string_view> options) const;
  // The places of the words that are neither options nor, by hazards.txt, their values.
  std::vector<std::size_t> operand_places() const;
  ShellWords operands() const;
  // The first operand; empty if there is none.
  std::string subcommand() const;
  // The command that begins at a later word.
  Invocation from(std::size_t place) const;
  // The words before that place alone, whose options are the outer program's.
  Invocation before(std::size_t place) const;
  // For a shell to read again.
  std::string text() const;
};

std::string joined(std::span<const ShellWord> words);
std::string quoted_for_shell(const ShellWord& word);
// Whether a line of hazards.txt lists the word.
bool is_among(std::string_view relation, std::string_view word, std::string_view subject = {});

}  // namespace proofgate::gate
