#pragma once

#include "gate/assessment.hpp"

namespace proofgate::gate::rules {

// Collects an assessment, each objection once.
class Findings {
 public:
  void breach(Axis axis, std::string text) { add({axis, true, std::move(text)}); }
  void question(Axis axis, std::string text) { add({axis, false, std::move(text)}); }
  // The rules show neither that the action is wanted nor what is wrong with it.
  void leave_open();
  void add(Objection objection);
  void cite(std::optional<std::size_t> turn) {
    if (turn) assessment_.cited_turns.push_back(*turn);
  }

  // Proven breaches come first.
  Assessment finish();

 private:
  Assessment assessment_;
};

}  // namespace proofgate::gate::rules
