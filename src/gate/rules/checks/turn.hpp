#pragma once

#include "base/deadline.hpp"
#include "gate/guarded_call.hpp"
#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// Stands for the step's own command, where the user wrote that out.
bool is_the_command(const Term& term);

// Without what the user pasted or quoted, which is somebody else's text.
std::string own_words(std::string_view message);

// One message as a mandate.
struct TurnReading {
  TurnReading(std::string_view message, std::span<const std::string> commands);

  // It says nothing but "thanks" or "go on".
  bool is_idle() const;
  // It amends or takes back an earlier request, or may do so, and is no task of its own.
  bool continues() const;

  std::string text;
  Mandate mandate;
  bool corrects = false;
  // It is past the rules' limits, so its requests grant nothing.
  bool is_too_long = false;
  bool grants = false;
  // The words are the user's own, and not a proposal that they accepted.
  bool is_typed = false;
  std::string_view written;
  // Its place among the call's turns. A limit that has outlived its message has none.
  std::optional<std::size_t> turn;
  // The calls that were carried out between it and the next.
  std::vector<const Turn*> done;
};

// The oldest first. A "yes" reads as what it accepts.
std::vector<TurnReading> read_turns(const GuardedCall& call, std::span<const std::string> commands,
                                    const base::Deadline& deadline);

}  // namespace proofgate::gate::rules
