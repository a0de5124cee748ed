#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"

namespace proofgate::source {

struct Location {
  // https://github.com/OWNER/NAME. Empty for a local repository.
  std::string github_url;
  // Absolute.
  fs::path folder;
  // From a pasted address, such as /commit/SHA or /pull/N.
  std::optional<std::string> ref;
  // The folder of the repository whose project is meant.
  std::optional<std::string> project;
  // The REF/PATH of a /tree or /blob address. Only the repository can tell where the ref ends.
  std::string link;
  // Whether this process's git credentials may be used for it, and for its submodules and git dependencies.
  bool may_log_in = false;

  bool is_local() const { return github_url.empty(); }
  // A spelling that parse_location reads back, without the ref and the project.
  std::string text() const { return is_local() ? folder.string() : github_url; }
};

// A GitHub repository as people paste it, and never a folder.
std::optional<Location> parse_github(std::string_view text);

// Takes a folder, or a GitHub repository as people paste it. An existing folder wins over OWNER/NAME, and one
// below a repository's top names a project. `project` is a folder below what the text names. The text is the
// user's own, so the result may log in. Throws base::UsageError.
Location parse_location(std::string_view text, const std::optional<std::string>& project = std::nullopt);

}  // namespace proofgate::source
