#pragma once

#include "guard/losses.hpp"
#include "guard/tool_call.hpp"

// Screening proves a tool call harmless: it only reads, or stays in the work folder and loses nothing that git or a
// build cannot restore. What it cannot prove so becomes steps for the gate. It knows neither mandate nor policy.
namespace proofgate::guard {

// What earlier parts of the same command do, which git does not show yet.
struct Prelude {
  // A command that makes or moves a commit, a branch, a tag or HEAD.
  std::string moves_refs;
  // A command that writes to the working tree.
  std::string edits;
  // A command that might do either.
  std::string doubtful;
  // Any command that does more than read.
  std::string acts;
  std::optional<shell::Word> branch;
  shell::Words tags;
};

struct Shipment : shell::Shipment {
  // Where `folder` is, if that is known.
  std::optional<fs::path> place;
  Prelude prelude;
};

// One thing that a call does.
struct Step {
  // Its reach takes in what it does to files, and its paths are as users name them.
  shell::Effect effect;
  // Otherwise the effect's text is a call of a server's tool.
  bool is_command = true;
  std::vector<Touch> files;
  std::vector<Loss> losses;
  std::optional<Shipment> shipment;

  bool is_harmless() const { return effect.reach <= shell::Reach::works; }
};

// Which of a server's tools are grave, beyond those that spend, send, ship or destroy.
enum class Scrutiny { lenient, known_changes, every_change };

// In the order in which they run.
std::vector<Step> screen(const ToolCall& call, const Workplace& workplace, Scrutiny scrutiny = Scrutiny::known_changes);

// What would happen and to what, in one sentence.
std::string summary_of(const Step& step);
// What code knows of the steps and a judge could not see.
std::vector<std::string> facts_about(const std::vector<Step>& steps, const Workplace& workplace);

}  // namespace proofgate::guard
