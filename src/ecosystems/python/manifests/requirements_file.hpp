#pragma once

#include "ecosystems/python/manifests/requirement.hpp"
#include "ecosystems/python/manifests/text_files.hpp"

namespace proofgate::ecosystems::python {

// What a requirements file says, with all that its -r and -c lines bring in.
struct RequirementList {
  Requirements requirements;
  Requirements constraints;
  // Each as "OPTION in FILE", of those that would change where packages come from, or how.
  std::set<std::string> dropped_options;
};

// Included files are looked for beside the origin's file.
RequirementList read_requirement_list(std::string_view text, const Origin& origin, TextFiles& files);
// One with no -r or -c lines, as uv writes it.
Requirements read_pins(std::string_view text, const Origin& origin);

}  // namespace proofgate::ecosystems::python
