#pragma once

#include <map>
#include <string>
#include <vector>

namespace proofgate::ecosystems::go {

// What we need of a go.mod or a go.work. Go itself judges the file: here, what is not understood is passed over.
struct ModFile {
  std::string module;
  // Such as "1.25" and "go1.25.3".
  std::string go;
  std::string toolchain;
  // From a module to its version.
  std::map<std::string, std::string> requirements;
  // From a module to a folder, or to "MODULE VERSION".
  std::multimap<std::string, std::string> replacements;
  std::vector<std::string> uses;
  std::vector<std::string> ignores;
};

ModFile read_mod_file(std::string_view text);

// Of what a module is replaced with.
bool is_folder_path(std::string_view target);

}  // namespace proofgate::ecosystems::go
