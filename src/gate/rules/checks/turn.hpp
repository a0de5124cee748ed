#pragma once

#include "gate/rules/checks/mandate.hpp"

namespace proofgate::gate::rules {

// Stands for the step's own command, where the user wrote that out.
bool is_the_command(const Term& term);

// One message as a mandate. What the user pasted or quoted is somebody else's text, and is left out.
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
};

}  // namespace proofgate::gate::rules
