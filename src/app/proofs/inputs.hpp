#pragma once

#include "proof/run_results.hpp"
#include "source/tree.hpp"

namespace proofgate::app {

// The files of a commit that a run could depend on.
class Inputs {
 public:
  // All but those folders.
  explicit Inputs(std::set<std::string> unread = {}) : unread_(std::move(unread)) {}

  // The same for two commits that differ in nothing else.
  std::string hash_in(const source::Tree& tree) const;
  proof::Changes changes_between(const source::Tree& base, const source::Tree& change) const;

 private:
  bool holds(const std::string& path) const;

  std::set<std::string> unread_;
};

// For each project's folder. A project may read any file, but for those of another project whose folder is named
// neither by its own files, nor by those that it may read, in either commit.
std::map<std::string, Inputs> inputs_of_projects(const std::set<std::string>& folders, const source::Tree& base,
                                                 const source::Tree& change);

}  // namespace proofgate::app
