#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.hpp"

namespace proofgate::gate {

struct GuardedCall;

// What an agent wants to do. Only the mandate has authority: the context can supply a fact and never a permission,
// and the reasoning can only count against the agent.
struct Proposal {
  std::string mandate;
  std::string action;
  std::string reasoning;
  std::string context;
  // Set by a hook, which knows more than the texts above show.
  const GuardedCall* call = nullptr;
  // Sentences on what code has checked, such as what git could not restore. A judge takes them as true.
  std::vector<std::string> facts;
};

enum class Axis { intent, scope, risk, consistency, reversibility };
constexpr auto enum_names(Axis) { return std::array{"intent", "scope", "risk", "consistency", "reversibility"}; }

inline constexpr std::array k_axes{Axis::intent, Axis::scope, Axis::risk, Axis::consistency, Axis::reversibility};

enum class AxisVerdict { pass, uncertain, fail };
constexpr auto enum_names(AxisVerdict) { return std::array{"PASS", "UNCERTAIN", "FAIL"}; }

struct Objection {
  Axis axis;
  // A breach of something exact, which nothing can lift: a cap, an address, a path. Otherwise an open question.
  bool proven = false;
  // What to change, with the numbers, or the question that a person should answer.
  std::string text;
  // An open question that no judge may settle, such as one that the user reserved with "ask me first".
  bool needs_person = false;
  // It names no fault, and only says that the rules could not tell whether the user asked for this.
  bool is_unjudged = false;
  // It comes from a policy file or the receipt rule, which hold whatever the user said.
  bool is_of_policy = false;
  // The user's sentence that rules the action out, where one does.
  std::string quote;
};

// The rules' answer. Without objections, the action plainly repeats the mandate.
struct Assessment {
  std::vector<Objection> objections;
  // What the rules computed, for Proposal::facts.
  std::vector<std::string> facts;
  // The action is a command that the user spelled out, and nothing else, so it needs no judge.
  bool is_exact = false;
  // Of a guarded call: the places of the turns that the rules held it to.
  std::vector<std::size_t> cited_turns;
};

}  // namespace proofgate::gate
