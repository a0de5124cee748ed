#pragma once

#include "base/json.hpp"
#include "source/paths.hpp"

namespace proofgate::ecosystems::javascript {

using source::path_below;

// A package.json, and the folder that it is in, relative to the project's.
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

// Puts each package after those that it depends on, and otherwise keeps the order.
std::vector<Manifest> dependencies_first(std::vector<Manifest> packages);

}  // namespace proofgate::ecosystems::javascript
