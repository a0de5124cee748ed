#pragma once

#include "app/gating/conversation.hpp"

namespace proofgate::app {

// What the hook's processes tell each other of a conversation's present turn.
struct TurnState {
  // Empty when nothing is to be proved. The base is a snapshot's commit; without one, `fault` says why.
  std::string top;
  std::string base;
  std::string base_tree;
  std::string fault;
  // The trees for which the agent was sent back, and the one at which it last stopped.
  std::vector<std::string> sent_back;
  std::string stopped_at;
  // The proof that was started last, as BASE..TREE, and whether its verdict has yet to be told.
  std::string proving;
  bool is_untold = false;
  // The turn's proof had to wait for an earlier one, so the next turn keeps its base.
  bool is_owed = false;
  // Why the last turn could not be proved, if that is likely to last.
  std::string told_cause;

  bool operator==(const TurnState&) const = default;
};

// For a conversation that has an id.
class TurnFiles {
 public:
  TurnFiles(const Home& home, const Conversation& conversation);

  // One that is missing or damaged is as new.
  TurnState read() const;
  void write(const TurnState& state) const;
  fs::path proof_file() const { return fs::path(state_file_).replace_extension("proof.json"); }

 private:
  fs::path state_file_;
};

}  // namespace proofgate::app
