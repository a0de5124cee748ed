#include "source/refs.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::source {
namespace {

using evidence::RefType;

std::string ref_prefix(RefType type) { return type == RefType::branch ? "refs/heads/" : "refs/tags/"; }

bool may_vouch_for(const Revision& revision, std::string_view full_name) {
  if (revision.ref.type != RefType::commit) return full_name == full_name_of(revision.ref);
  return full_name.starts_with(ref_prefix(RefType::branch)) || full_name.starts_with(ref_prefix(RefType::tag));
}

}  // namespace

Refs Refs::parse(std::string_view listing) {
  Refs refs;
  for (const std::string_view line : base::lines(listing)) {
    if (line.starts_with("ref: ")) {
      if (const auto [target, name] = base::cut(line.substr(5), "\t"); name == "HEAD") refs.head_branch = target;
    } else if (const auto gap = line.find_first_of(" \t"); gap != std::string_view::npos) {
      // The peeled "NAME^{}" follows its tag, and replaces it.
      refs.commits[std::string(base::cut(line.substr(gap + 1), "^{}").first)] = line.substr(0, gap);
    }
  }
  return refs;
}

std::optional<Revision> Refs::find(const std::string& name) const {
  if (name == "HEAD") {
    if (commits.contains(head_branch) && head_branch != name) return find(head_branch);
    const auto head = commits.find(name);
    return head == commits.end() ? std::nullopt : std::optional(commit_revision(head->second));
  }
  std::optional<Revision> found;
  for (const RefType type : {RefType::branch, RefType::tag}) {
    const std::string prefix = ref_prefix(type);
    const auto entry = commits.find(name.starts_with("refs/") ? name : prefix + name);
    if (entry == commits.end() || !entry->first.starts_with(prefix)) continue;
    if (found && found->commit != entry->second) {
      throw base::UsageError(fmt::format("{0} is both a branch and a tag; say refs/heads/{0} or refs/tags/{0}", name));
    }
    const std::string value = entry->first.substr(prefix.size());
    // A receipt has room only for short names in UTF-8.
    const bool fits = value == base::printable(value) && base::utf16_length(value) <= 255;
    found = fits ? Revision{entry->second, {type, value}} : commit_revision(entry->second);
  }
  if (const auto pull = found ? std::nullopt : pull_request_named(name); pull && commits.contains(full_name_of(*pull)))
    return Revision{commits.at(full_name_of(*pull)), *pull};
  return found;
}

bool Refs::has_tip(const Revision& revision) const {
  return std::ranges::any_of(commits, [&](const auto& entry) {
    return entry.second == revision.commit && may_vouch_for(revision, entry.first);
  });
}

bool Refs::has_branch_at(const std::string& commit) const {
  return std::ranges::any_of(commits, [&](const auto& entry) {
    return entry.second == commit && entry.first.starts_with(ref_prefix(RefType::branch));
  });
}

std::string full_name_of(const evidence::Ref& ref) {
  if (ref.type == RefType::pull) return fmt::format("refs/pull/{}/head", ref.value);
  return ref.type == RefType::commit ? ref.value : ref_prefix(ref.type) + ref.value;
}

std::optional<evidence::Ref> pull_request_named(std::string_view name) {
  static const RE2 spelling(R"((?:refs/)?pull/([1-9]\d{0,9})/head)");
  evidence::Ref ref{RefType::pull};
  return RE2::FullMatch(name, spelling, &ref.value) ? std::optional(ref) : std::nullopt;
}

Revision commit_revision(const std::string& commit, const std::optional<evidence::Ref>& ref) {
  return {commit, ref.value_or(evidence::Ref{RefType::commit, commit})};
}

bool ref_contains(const Git& git, const Revision& revision, const base::Deadline& deadline) {
  if (git.find_commit(revision.commit, deadline) != revision.commit) return false;
  const std::string names = Git::output(git.command({"for-each-ref", "--format=%(refname)", "--contains",
                                                     revision.commit, "refs/heads", "refs/tags", "refs/pull"}),
                                        deadline);
  return std::ranges::any_of(base::lines(names), [&](std::string_view name) { return may_vouch_for(revision, name); });
}

Revision merge_base_in(const Git& git, const Revision& change, const Revision& default_branch,
                       const base::Deadline& deadline) {
  // Git knows a pull request's target only as the first parent of the merge that GitHub tries.
  const auto tried = change.ref.type == RefType::pull
                         ? git.find_commit(fmt::format("refs/pull/{}/merge^1", change.ref.value), deadline)
                         : std::nullopt;
  const std::string target = tried.value_or(default_branch.commit);
  std::string found(base::trim(git.run({"merge-base", target, change.commit}, deadline).output));
  if (found == change.commit) {
    // The target's own line of commits, back to the first that the change has too.
    const std::string line = Git::output(git.command({"rev-list", "--first-parent", target, "^" + found}), deadline);
    if (!line.empty()) found = git.find_commit(fmt::format("{}^1", base::lines(line).back()), deadline).value_or("");
  }
  if (found.empty() || found == change.commit) {
    throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                                 "The {} {} {}, so it is not known where it starts. Name its base.", change.ref.text(),
                                 found.empty() ? "shares no history with" : "is a part of",
                                 tried ? "its target" : "the " + default_branch.ref.text());
  }
  return found == default_branch.commit ? default_branch : commit_revision(found);
}

void throw_ref_not_found(std::string_view name, std::string_view url) {
  if (const auto pull = pull_request_named(name)) {
    throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                                 "{} has no pull request {}. Check the number, which may be an issue's.", url,
                                 pull->value);
  }
  throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                               "{} has no branch, tag or commit \"{}\". Check the spelling, and that it has commits.",
                               url, name);
}

void throw_commit_not_found(std::string_view commit, std::string_view url) {
  throw evidence::Inconclusive(evidence::Reason::ref_not_found, "{} has no commit {}. Push it there.", url, commit);
}

void throw_not_contained(const Revision& revision, std::string_view url) {
  throw evidence::Inconclusive(
      evidence::Reason::ref_not_found,
      "The commit {} is not in {} of {}. If it belongs to a fork, verify the fork or the pull request.",
      revision.commit, revision.ref.type == RefType::commit ? "any branch or tag" : "the " + revision.ref.text(), url);
}

}  // namespace proofgate::source
