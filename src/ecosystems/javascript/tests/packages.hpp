#pragma once

#include "ecosystems/javascript/manifest.hpp"
#include "ecosystems/javascript/tests/code_index.hpp"
#include "ecosystems/project.hpp"

namespace proofgate::ecosystems::javascript {

// The packages of a commit, by folder. Unlike Declarations, they can be read from any commit.
struct OwnPackage {
  Manifest manifest;
  // The root counts as one.
  bool is_workspace = false;
  // Those that `npm test` runs, and any other that compiles the tests or seems to write to them.
  std::set<std::string> test_scripts;
  // Those that install and build run.
  std::set<std::string> build_scripts;

  std::string path() const { return path_below(manifest.folder, "package.json"); }
};
using OwnPackages = std::map<std::string, OwnPackage>;

// Leaves out fixtures, and manifests that cannot be read. A recipe's commands count as scripts of the root.
OwnPackages read_own_packages(const source::Tree& tree, const CodeIndex& code, const Commands& commands);

// The words of a shell command, without their quotes.
std::vector<std::string> command_words(std::string_view command);

// A script, and the text of the shell files that it names.
std::string with_shell_files(const std::string& script, const std::string& folder, const source::Tree& tree,
                             const CodeIndex& code);

}  // namespace proofgate::ecosystems::javascript
