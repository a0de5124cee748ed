#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace proofgate::ecosystems::python {

// A file of the commit, by its path from the top. Paths in it start in `folder`.
struct Origin {
  std::string file;
  std::string folder;
};

// One dependency, from a package index unless it has a folder or an address.
struct Requirement {
  std::string name;
  std::set<std::string> extras;
  std::string specifiers;
  std::string marker;
  // SHA-256, in hex.
  std::set<std::string> hashes;
  // From the commit's top.
  std::optional<std::string> folder;
  // Of a repository or an archive.
  std::string address;
  // A line that is no requirement, or names a file that the commit lacks, is refused only once it is needed.
  std::string unreadable;
  std::string missing_file;
  std::string file;
  // Where jobs see the wheel that was built from its repository.
  std::string wheel;

  // As uv reads it. Throws evidence::Inconclusive unless it is a plain requirement on the index: nothing else of a
  // commit reaches a job that fetches.
  std::string line() const;
  bool is_exact() const;
  bool is_from_git() const { return address.starts_with("git+"); }
  void add_marker(const std::string& condition);
  // `path` starts in the origin's folder.
  void set_path(std::string_view path, const Origin& origin);
};

using Requirements = std::vector<Requirement>;
// By the normalized names of extras, groups or environments.
using RequirementSets = std::map<std::string, Requirements>;

std::string normalized_name(std::string_view name);

Requirement read_requirement(std::string_view text, const Origin& origin);
// The strings of a JSON array.
Requirements read_requirements(const Json& list, const Origin& origin);

// Sorted, and each once.
std::string requirement_lines(const Requirements& requirements);
bool names_package(const Requirements& requirements, std::string_view name);
void append(Requirements& to, const Requirements& more);

}  // namespace proofgate::ecosystems::python
