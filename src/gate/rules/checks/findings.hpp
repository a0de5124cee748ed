#pragma once

#include "gate/assessment.hpp"

namespace proofgate::gate::rules {

// Collects an assessment, each objection once.
class Findings {
 public:
  void object(Axis axis, bool proven, std::string text) { add({axis, proven, std::move(text)}); }
  void breach(Axis axis, std::string text) { object(axis, true, std::move(text)); }
  void question(Axis axis, std::string text) { object(axis, false, std::move(text)); }
  void add(Objection objection);
  void rest_on(std::string context_fact);

  // Proven breaches come first.
  Assessment finish();

 private:
  Assessment assessment_;
};

}  // namespace proofgate::gate::rules
