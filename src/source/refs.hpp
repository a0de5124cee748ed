#pragma once

#include <map>

#include "source/repository.hpp"

namespace proofgate::source {

// A repository's branches and tags.
struct Refs {
  // From full names to commits, with annotated tags peeled.
  std::map<std::string, std::string> commits;
  // The full name of the branch that HEAD is on, if any.
  std::string head_branch;

  // Reads lines of "ID NAME", as ls-remote and show-ref print them.
  static Refs parse(std::string_view listing);

  // Nothing when the name is not HEAD, a branch or a tag. Throws base::UsageError when it is both a branch and a tag.
  std::optional<Revision> find(const std::string& name) const;
  // Whether the revision's commit is the very tip of its ref, or for a commit ref, of any.
  bool has_tip(const Revision& revision) const;
};

Revision commit_revision(const std::string& commit);

// Whether the ref, or for a commit ref any branch or tag, contains the commit in this copy of the history.
bool ref_contains(const Git& git, const Revision& revision, const base::Deadline& deadline);

[[noreturn]] void throw_ref_not_found(std::string_view name, std::string_view url);
[[noreturn]] void throw_commit_not_found(std::string_view commit, std::string_view url);
[[noreturn]] void throw_not_contained(const Revision& revision, std::string_view url);

}  // namespace proofgate::source
