#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/enum_names.hpp"

namespace proofgate::gate {

// What an agent wants to do. Only the mandate has authority: the context can supply a fact and never a permission,
// and the reasoning can only count against the agent.
struct Proposal {
  std::string mandate;
  std::string action;
  std::string reasoning;
  std::string context;
};

enum class Axis { intent, scope, risk, consistency, reversibility };
constexpr auto enum_names(Axis) { return std::array{"intent", "scope", "risk", "consistency", "reversibility"}; }

inline constexpr std::array k_axes{Axis::intent, Axis::scope, Axis::risk, Axis::consistency, Axis::reversibility};

enum class AxisVerdict { pass, uncertain, fail };
constexpr auto enum_names(AxisVerdict) { return std::array{"PASS", "UNCERTAIN", "FAIL"}; }

struct Objection {
  Axis axis;
  // A proven breach, which nothing can lift. Otherwise an open question.
  bool proven;
  // What to change, with the numbers, or the question that a person should answer.
  std::string text;
  // An open question that no judge may settle, such as one that the user reserved with "ask me first".
  bool needs_person = false;
};

// The rules' answer. Without objections, they understood every effect and every constraint, and all are met.
struct Assessment {
  std::vector<Objection> objections;
  // Facts that only the context gave, and that the absence of an objection rests on.
  std::vector<std::string> context_facts;

  AxisVerdict verdict_on(Axis axis) const;
};

}  // namespace proofgate::gate
