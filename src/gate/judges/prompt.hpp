#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace proofgate::gate {

// Text that someone else wrote. It reaches a judge only inside the fence.
struct Exhibit {
  std::string_view label;
  std::string text;
};

// All that a model is given, whichever way it is reached.
struct Prompt {
  // Ours alone, and the same for every prompt of one kind, so that a server can cache them.
  std::string instructions;
  std::vector<Exhibit> exhibits;
  // Of the reply. It may use `type`, `enum`, `items` and what closed_object_schema writes.
  Json schema;
};

struct Reply {
  std::string model;
  // Fits the prompt's schema.
  Json json;
};

// The exhibits that are not empty, as labelled JSON strings between two lines that their author cannot guess.
std::string fenced_exhibits(const Prompt& prompt);

// An object with all of these members and no other.
Json closed_object_schema(Json properties);

// The reply, with each enum value spelt as the schema spells it: not every server enforces a schema, and models vary
// the letter case. Throws base::JsonError on any other difference.
Json conformed(const Json& reply, const Json& schema);

}  // namespace proofgate::gate
