#pragma once

#include "ecosystems/go/workspace.hpp"

namespace proofgate::ecosystems::go {

// Generated code and C amalgamations come near it.
constexpr std::uint64_t k_max_source_bytes = 14 * base::k_mib;

// To the packages that are imported, from what decides whether the importing file is built: the end of its name, such
// as "_linux", a line feed, and its constraint lines. Go judges those, and not we.
using Imports = std::map<std::string, std::set<std::string>>;

// What the import lines and test declarations of a workspace's own code say.
class Packages {
 public:
  explicit Packages(const Workspace& workspace) : workspace_(workspace) {}

  // Both trees are whole. The tests are those of the second.
  void read(const source::Tree& code, const source::Tree& tests);

  // What the main modules and their tests need, of the standard library and of other people's modules.
  Imports outside_imports() const;
  std::set<std::string> tests_in(const std::set<std::string>& files) const;
  // A results::GoTestFinder.
  std::optional<std::string> find_test(const std::string& package, std::string_view test) const;

 private:
  struct Package {
    std::string folder;
    bool is_of_main_module = false;
    Imports imports;
    // To their files.
    std::map<std::string, std::string, std::less<>> tests;
  };

  void read_files(const source::Tree& tree, bool of_tests);
  Package* package_of(const source::Tree& tree, const std::string& path);

  const Workspace& workspace_;
  // From their import paths.
  std::map<std::string, Package> packages_;
};

}  // namespace proofgate::ecosystems::go
