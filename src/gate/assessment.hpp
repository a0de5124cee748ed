#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.hpp"

namespace proofgate::gate {

// One message of the user's.
struct Turn {
  std::string text;
  // The verbs of the steps that were let through between it and the next.
  std::vector<std::string> done;
};

// What a hook knows of an action: it is one step of a longer task, and leaves the rest of the mandate to others.
struct StepDetails {
  // The oldest first.
  std::vector<Turn> turns;
  // Senses that screening found; empty if it found none.
  std::string verb;
  bool is_command = true;
  // It needs no request, and only what the user ruled out can stop it.
  bool is_routine = false;
  // The shipping rule holds it to a receipt.
  bool ships = false;
  // The command as the agent wrote it.
  std::string typed;
  // What the user may say or leave unsaid: the package, its version, the current branch.
  std::vector<std::string> known_names;
  // The branches that a push reaches, which its text may not show.
  std::vector<std::string> destinations;
};

// What an agent wants to do. Only the mandate has authority: the context can supply a fact and never a permission,
// and the reasoning can only count against the agent.
struct Proposal {
  std::string mandate;
  std::string action;
  std::string reasoning;
  std::string context;
  std::optional<StepDetails> step;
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
