#pragma once

#include "evidence/conditions.hpp"
#include "supply/context.hpp"

// Dependencies that come from GitHub or the mirror. The host fetches them, and no sandbox contacts either.
// Failures are evidence::Inconclusive.

namespace proofgate::supply {

struct GitDependency {
  std::string name;
  // As its manifest spells it, without `git+`, ref or fragment.
  std::string address;
  // https://github.com/OWNER/NAME
  std::string url;
  // The branch, tag or revision that the manifest asks for. Empty for the default branch.
  std::string ref;
  // Empty while nothing pins it.
  std::string commit;

  // Refuses every other host, and every path. A ref that is a whole commit id pins it too.
  static GitDependency read(std::string name, std::string_view address, std::string ref, const std::string& commit,
                            const source::Tree& tree);
};

class GitDependencies {
 public:
  // Asks where each moving ref is now. Pinned ones cost nothing until their files are needed.
  GitDependencies(std::vector<GitDependency> wanted, const Context& context);

  // In the order given, each with its commit.
  const std::vector<GitDependency>& all() const { return all_; }
  // For a layer's key.
  Json identity() const;
  void sign_in(evidence::Dependencies& dependencies) const;

  // Git in that sandbox then finds them, and their submodules, at their addresses. This must outlive the sandbox.
  void offer(sandbox::Layout& layout);
  // With its submodules.
  source::Tree files_of(const GitDependency& dependency) const;
  // A gzipped tar file of a folder of those files, as GitHub would make it: without submodules, and under one top
  // folder.
  std::string archive_of(const source::Tree& files) const;

 private:
  std::unique_ptr<source::Repository> open(const GitDependency& dependency) const;

  std::vector<GitDependency> all_;
  const Context& context_;
  bool is_pinned_ = true;
  std::unique_ptr<base::Cache::Draft> offered_;
};

}  // namespace proofgate::supply
