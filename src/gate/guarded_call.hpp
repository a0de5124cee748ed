#pragma once

#include "shell/effect.hpp"

namespace proofgate::gate {

// How much of a call that was carried out is kept.
constexpr std::size_t k_max_done_units = 400;

// One entry in a conversation, by who it comes from.
struct Turn {
  enum class Source {
    user,
    // The text of a slash command that the user ran, a plan that they approved, their choice in the host's dialog.
    command,
    plan,
    answer,
    // A prompt that may be the user's or a machine's. It can forbid, and cannot grant.
    unverified,
    // It counts only as far as the user accepted it.
    agent,
    // A call that was carried out.
    done,
    // A message that could not be kept, and may have taken back anything before it.
    lost
  };

  Source source = Source::user;
  std::string text;
  // Of a call.
  std::vector<std::string> verbs;
  // The host's id of a prompt.
  std::string id;

  bool grants() const { return source < Source::unverified; }
};

constexpr auto enum_names(Turn::Source) {
  return std::array{"user", "command", "plan", "answer", "unverified", "agent", "done", "lost"};
}

// A part of a call that is not shown to be harmless.
struct Step {
  shell::Effect effect;
  // Otherwise the effect's text is a call of a server's tool.
  bool is_command = true;
  // It needs no request, and only what the user ruled out can stop it.
  bool is_routine = false;
  // The shipping rule holds it to a receipt.
  bool ships = false;
  // What the user may say or leave unsaid: the package, its version, the current branch.
  std::vector<std::string> known_names;
  // The branches that a push reaches, which its text may not show.
  std::vector<std::string> destinations;
};

// What a hook knows of an action: it is one call of a longer task, and leaves the rest of the mandate to others.
struct GuardedCall {
  // The latest ones, the oldest first.
  std::vector<Turn> turns;
  bool is_abridged = false;
  // The user's sentences that rule something out and have not been lifted, however long ago they were said.
  std::vector<std::string> limits;
  std::vector<Step> steps;
  // What to say when the rules cannot tell, and there is no judge.
  std::string unjudged_reason;
};

}  // namespace proofgate::gate
