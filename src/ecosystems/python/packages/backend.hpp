#pragma once

#include "ecosystems/python/manifests/package.hpp"
#include "ecosystems/python/packages/installer.hpp"

// Build backends run a package's own code, and so never in a job that fetches. Failures are evidence::Inconclusive.

namespace proofgate::ecosystems::python {

struct SourceArchive {
  // Empty if only its build can tell.
  std::string package;
  fs::path file;
  std::string sha256;
  // Of one that was packed from git.
  std::optional<std::string> ref;
};

struct BuiltWheel {
  // Holds the file.
  supply::Layer layer;
  fs::path file;
  // Of its backend.
  supply::Downloads downloads;
};

BuiltWheel build_wheel(const SourceArchive& archive, Installer& installer);

// Asks the backend for the package's dependencies, and for what it needs itself. `tree` is the whole commit.
void learn_dependencies(Package& package, const source::Tree& tree, Installer& installer);

// For the package's folder. `environment_folder` has the backend, and `action` is one of proofgate_backend.py's.
sandbox::Job backend_job(const char* action, const BuildSystem& build, const std::string& environment_folder);

}  // namespace proofgate::ecosystems::python
