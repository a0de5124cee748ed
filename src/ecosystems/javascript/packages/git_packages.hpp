#pragma once

#include "supply/git_dependencies.hpp"

// Each manager has a way of its own to GitHub, and most run a package's scripts on that way. So we pack such packages,
// and the manager gets tarballs.

namespace proofgate::ecosystems::javascript {

// A git repository, as a manifest or a lockfile names it.
struct GitSpec {
  std::string address;
  // What follows the `#`.
  std::string ref;
  // Where the package lies in the repository.
  std::string folder;

  bool operator==(const GitSpec&) const = default;
  // Nothing for a range, a path or another tarball than one of GitHub's.
  static std::optional<GitSpec> parse(std::string_view text);
};

// Where the manager finds such a package. A project takes one commit for each name.
std::string git_tarball_address(std::string_view name);
// Both the path of that address, and the file's below /proofgate.
std::string git_tarball_path(std::string_view name);

struct GitPackage {
  supply::GitDependency dependency;
  std::string folder;

  // Throws evidence::Inconclusive for another host, and for a range of versions.
  static GitPackage read(const std::string& name, const GitSpec& spec, const source::Tree& tree);
};

class GitPackages {
 public:
  GitPackages(const std::vector<GitPackage>& packages, const supply::Context& context);

  const supply::GitDependencies& dependencies() const { return dependencies_; }
  Json identity() const { return Json::array({dependencies_.identity(), names_to_folders_}); }
  // By name. Throws evidence::Inconclusive for one that is of no use until its own scripts have built it.
  const std::map<std::string, std::string>& tarballs();

 private:
  supply::GitDependencies dependencies_;
  std::map<std::string, std::string> names_to_folders_;
  std::map<std::string, std::string> tarballs_;
};

// Has a manifest, or a lockfile's entry, ask for our tarballs. Returns what it asked for, by name.
std::map<std::string, std::string> redirect_git_specs(Json& dependent);

}  // namespace proofgate::ecosystems::javascript
