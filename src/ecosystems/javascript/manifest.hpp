#pragma once

#include "base/json.hpp"

namespace proofgate::ecosystems::javascript {

// A package.json, and the folder that it is in, relative to the repository's top.
struct Manifest {
  std::string folder;
  Json content;
  // npm compiles such a package even though it has no install script.
  bool has_binding_gyp = false;

  std::string name() const { return base::string_member(content, "name").value_or(folder); }
  // Nothing for a script that is missing or blank. "install" may be the implied `node-gyp rebuild`.
  std::optional<std::string> script(std::string_view event) const;
  // The paths of its programs, relative to its folder.
  std::vector<std::string> program_files() const;
};

// Joins paths of which the first may be empty, for the top.
std::string path_below(std::string_view folder, std::string_view name);

// Puts each package after those that it depends on, and otherwise keeps the order.
std::vector<Manifest> dependencies_first(std::vector<Manifest> packages);

}  // namespace proofgate::ecosystems::javascript
