#pragma once

#include "ecosystems/python/manifests/lock.hpp"
#include "ecosystems/python/packages/backend.hpp"
#include "supply/git_dependencies.hpp"

namespace proofgate::ecosystems::python {

// Packages from git. Their wheels are built offline, since uv would run their code while it fetches.
// Failures are evidence::Inconclusive.
class GitWheels {
 public:
  GitWheels(const source::Tree& tree, const std::optional<Lock>& lock) : tree_(tree), lock_(lock) {}

  // The same requirements, with a wheel for each that comes from git. The installer's jobs see it from now on.
  Requirements provide(Requirements requirements, Installer& installer);
  void sign_in(evidence::Dependencies& dependencies) const;

 private:
  struct Wheel {
    std::string package;
    std::string path;
    supply::GitDependencies origin;
    BuiltWheel built;
  };

  const Wheel& wheel_of(const Requirement& requirement, Installer& installer);

  const source::Tree& tree_;
  const std::optional<Lock>& lock_;
  // By address.
  std::map<std::string, Wheel> wheels_;
};

}  // namespace proofgate::ecosystems::python
