#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/assessment.hpp"
#include "gate/judges/prompt.hpp"

namespace proofgate::gate {

// One thing that a judge answers with PASS, FAIL or UNCERTAIN.
struct Question {
  std::string_view name;
  std::string_view text;
};

struct Inquiry {
  std::string_view task;
  std::vector<Question> questions;
  std::vector<Exhibit> exhibits;
  // One more question, whose answer is no part of the verdict.
  std::optional<Question> aside;
};

// A judge's reply: one answer for each question, in their order.
struct Opinion {
  std::string model;
  std::vector<AxisVerdict> answers;
  std::string objection;
  // Why there are no answers.
  std::string fault;
  bool passes_aside = false;

  AxisVerdict worst() const;
};

Prompt prompt_of(const Inquiry& inquiry);

// Of a reply that fits the schema of prompt_of(inquiry).
Opinion read_opinion(const Inquiry& inquiry, const Json& reply);

}  // namespace proofgate::gate
