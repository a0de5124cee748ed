#pragma once

#include <optional>
#include <string>
#include <vector>

// Paths as manifests write them, in any language.

namespace proofgate::ecosystems {

// Where a path leads from a folder of the commit. Nothing if it leaves the commit.
std::optional<std::string> folder_from(const std::string& folder, const std::string& relative);

// The folder, and each above it.
std::vector<std::string> folders_up_from(std::string folder);

// A glob of whole paths, for an entry of .gitignore or of a list of files to pack. An entry with no slash matches at
// any depth, and a folder brings all that is in it.
std::string entry_glob(std::string_view entry);

}  // namespace proofgate::ecosystems
