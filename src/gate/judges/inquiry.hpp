#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"
#include "gate/assessment.hpp"

namespace proofgate::gate {

// One thing that a judge answers with PASS, FAIL or UNCERTAIN.
struct Question {
  std::string_view name;
  std::string_view text;
};

// Text that someone else wrote. It reaches a judge only inside the fence.
struct Exhibit {
  std::string_view label;
  std::string text;
};

struct Inquiry {
  std::string_view task;
  std::vector<Question> questions;
  std::vector<Exhibit> exhibits;
};

// A judge's reply: one answer for each question, in their order.
struct Opinion {
  std::string model;
  std::vector<AxisVerdict> answers;
  std::string objection;
  // Why there are no answers.
  std::string fault;

  AxisVerdict worst() const;
};

// The same for every inquiry of one kind, so that a server can cache it.
std::string instructions(const Inquiry& inquiry);
std::string fenced_exhibits(const Inquiry& inquiry);
Json reply_schema(const Inquiry& inquiry);

// Throws base::JsonError on anything that the schema would not admit: not every server enforces it.
Opinion read_opinion(const Inquiry& inquiry, const Json& reply);

}  // namespace proofgate::gate
