#pragma once

#include <re2/re2.h>

#include "ecosystems/ecosystem.hpp"

namespace proofgate::ecosystems {

// A file of skills/ that knows its tests by patterns. Each pattern is a list of RE2 alternatives there, and one that
// is left out matches nothing.
struct PatternSkill {
  explicit PatternSkill(std::string_view text);

  // For the members that one ecosystem alone has.
  Json json;
  SkillFile file;
  base::Environment environment;

  // Of paths.
  RE2 tool_cache;
  RE2 test;
  RE2 test_configuration;
  RE2 build_file;
  // Tests that are code, and so have an outline.
  RE2 test_code;

  // Of lines of that code. A part, such as a function, runs from one start to the next, and takes along the leads
  // above it, such as decorators.
  RE2 part_start;
  RE2 part_lead;
  RE2 test_case;
  RE2 skip;
  RE2 focus;
  RE2 tampering;
  // In a language where a name may be defined again, to replace a test: the groups are the indentation and the name.
  RE2 definition;
  // Of a whole statement of that code. One that only asserts may be added to a test without changing it.
  RE2 assertion;

  // Of the paths of the language's code. The group that matches is the name by which a file is imported.
  RE2 module_name;
  // Of that code: the text in which it names what it imports, and the signs of each kind of Checking.
  RE2 import_text;
  RE2 raises;
  RE2 asserts;
};

}  // namespace proofgate::ecosystems
