#pragma once

#include "ecosystems/tree_files.hpp"

// Tells test material from code by its use, in any language. A doubtful file stays code: another commit's test material
// takes the place of this one's, and would hide the very bug, or the very fix, that is looked for.

namespace proofgate::ecosystems {

// Any code may raise an error over its input. Code that asserts uses a library for tests to do so.
enum class Checking { none, raises, asserts };

struct CodeUse {
  Paths imports;
  Checking checking = Checking::none;
};

struct Uses {
  // Of every file of the ecosystem's language.
  std::map<std::string, CodeUse> code;
  // What names have shown to be tests, helpers and fixtures.
  Paths tests;
  // Of code that ends in its own tests: the byte at which they start.
  std::map<std::string, std::size_t> inline_tests;
  // Test scripts and configuration.
  Paths tooling;
  // What the project offers to others.
  Paths offered;
};

// The helpers that only tests import, and the data that only tests read, beside what `uses` knows as such.
Paths material_by_use(const source::Tree& tree, Uses uses);

}  // namespace proofgate::ecosystems
