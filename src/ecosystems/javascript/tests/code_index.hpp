#pragma once

#include <array>

#include "ecosystems/test_material.hpp"

namespace proofgate::ecosystems::javascript {

using source::file_name_of;
using source::folder_of;

inline constexpr std::array k_code_extensions{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"};

// What one file of code says of itself.
struct CodeFacts {
  // Both are files of the commit. A mention is any other string that names one, such as a program that a test starts.
  Paths imports;
  Paths mentions;
  bool declares_tests = false;
  bool uses_framework = false;
  bool asserts = false;
  Checking checking = Checking::none;
  bool sets_exit_code = false;
  // It writes files, and names a test.
  bool writes_to_tests = false;
  std::int64_t writes_to_runner = 0;
};

class CodeIndex {
 public:
  // Reads all the code of the commit. It keeps using the tree.
  explicit CodeIndex(const source::Tree& tree);

  const std::map<std::string, CodeFacts>& all() const { return facts_; }
  // Empty for a file that is no code, or too large to read.
  const CodeFacts& of(const std::string& path) const;
  // Every file that a name in `folder` could mean: with an extension added, as TypeScript, or as a folder's index.
  Paths resolve(const std::string& folder, std::string_view name) const;

 private:
  Paths resolve_alias(std::string folder, std::string_view name) const;
  CodeFacts read_facts(const std::string& path, std::string_view code) const;

  const source::Tree& tree_;
  std::map<std::string, CodeFacts> facts_;
};

// Normal, and without a slash at its end.
std::string path_from(const std::string& folder, std::string_view name);

}  // namespace proofgate::ecosystems::javascript
