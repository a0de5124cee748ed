#pragma once

#include <map>

#include "source/repository.hpp"

namespace proofgate::source {

// A repository's branches, tags and pull requests.
struct Refs {
  // From full names to commits, with annotated tags peeled.
  std::map<std::string, std::string> commits;
  // The full name of the branch that HEAD is on, if any.
  std::string head_branch;

  // Reads lines of "ID NAME", as ls-remote and show-ref print them.
  static Refs parse(std::string_view listing);

  // Nothing when the name is none of those, nor HEAD. Throws base::UsageError when it is both a branch and a tag.
  std::optional<Revision> find(const std::string& name) const;
  // Whether the revision's commit is the very tip of its ref, or for a commit ref, of any.
  bool has_tip(const Revision& revision) const;
  bool has_branch_at(const std::string& commit) const;
};

// Such as refs/heads/main or refs/pull/7/head. Of a commit, its id.
std::string full_name_of(const evidence::Ref& ref);
// From pull/N/head, with or without refs/.
std::optional<evidence::Ref> pull_request_named(std::string_view name);

// Without a ref, any branch or tag may contain it.
Revision commit_revision(const std::string& commit, const std::optional<evidence::Ref>& ref = std::nullopt);

// Whether the ref, or for a commit ref any branch or tag, contains the commit in this copy of the history.
bool ref_contains(const Git& git, const Revision& revision, const base::Deadline& deadline);

// As Repository::merge_base, in this copy of the history. For a change that was merged, where it stood before that.
Revision merge_base_in(const Git& git, const Revision& change, const Revision& default_branch,
                       const base::Deadline& deadline);

[[noreturn]] void throw_ref_not_found(std::string_view name, std::string_view url);
[[noreturn]] void throw_commit_not_found(std::string_view commit, std::string_view url);
[[noreturn]] void throw_not_contained(const Revision& revision, std::string_view url);

}  // namespace proofgate::source
