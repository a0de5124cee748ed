#pragma once

#include "ecosystems/python/manifests/package.hpp"

namespace proofgate::ecosystems::python {

struct LockedPackage {
  // With its exact version and its hashes.
  Requirement pin;
  // The Pythons that it runs on, if the lock says.
  std::string python;
  // The names of its wheels and archives.
  std::vector<std::string> files;
};

// uv.lock, poetry.lock, pdm.lock or Pipfile.lock.
struct Lock {
  std::string path;
  // The program that writes it.
  std::string manager;
  std::string sha256;
  std::string requires_python;
  std::vector<LockedPackage> packages;
  // Of uv's: by folder, the requirements of the commit's own packages as they were locked.
  std::map<std::string, Requirements> locals;

  bool has(std::string_view name) const;
  // One version of each package, or one for each marker.
  Requirements constraints_for(const std::vector<int>& python) const;
  // How many of its packages have wheels for Linux and some Pythons, but none for 3.MINOR.
  int packages_without_wheel(int minor) const;
  [[noreturn]] void refuse_as_stale(std::string_view detail) const;
};

// The first of those that the folder has. Throws evidence::Inconclusive.
std::optional<Lock> read_lock(const std::string& folder, TextFiles& files);

// A requirement that only one of uv's lock and the package has. uv may spell it differently, so uv has the last word.
std::optional<std::string> find_difference(const Lock& lock, const Package& package);

}  // namespace proofgate::ecosystems::python
