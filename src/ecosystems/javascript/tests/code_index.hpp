#pragma once

#include <array>
#include <functional>
#include <set>

#include "source/tree.hpp"

namespace proofgate::ecosystems::javascript {

using source::file_name_of;
using source::folder_of;

using Paths = std::set<std::string>;

inline constexpr std::array k_code_extensions{".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"};

// What one file of code says of itself.
struct CodeFacts {
  // Both are files of the commit. A mention is any other string that names one, such as a program that a test starts.
  Paths imports;
  Paths mentions;
  bool declares_tests = false;
  bool uses_framework = false;
  bool asserts = false;
};

class CodeIndex {
 public:
  // Reads all the code of the commit. It keeps using the tree.
  explicit CodeIndex(const source::Tree& tree);

  // Empty for a file that is no code, or too large to read.
  const CodeFacts& of(const std::string& path) const;
  // Every file that a name in `folder` could mean: with an extension added, as TypeScript, or as a folder's index.
  Paths resolve(const std::string& folder, std::string_view name) const;

 private:
  CodeFacts read_facts(const std::string& path, std::string_view code) const;

  const source::Tree& tree_;
  std::map<std::string, CodeFacts> facts_;
};

// Reads any number of files in bounded memory, and passes over those that are larger than people write.
void read_each(const source::Tree& tree, const Paths& paths,
               const std::function<void(const std::string& path, std::string content)>& visit);

// Normal, and without a slash at its end.
std::string path_from(const std::string& folder, std::string_view name);

}  // namespace proofgate::ecosystems::javascript
