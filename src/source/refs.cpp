#include "source/refs.hpp"

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::source {
namespace {

using evidence::RefType;

std::string ref_prefix(RefType type) { return type == RefType::branch ? "refs/heads/" : "refs/tags/"; }

bool may_vouch_for(const Revision& revision, std::string_view full_name) {
  if (revision.ref.type != RefType::commit) return full_name == ref_prefix(revision.ref.type) + revision.ref.value;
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
  return found;
}

bool Refs::has_tip(const Revision& revision) const {
  return std::ranges::any_of(commits, [&](const auto& entry) {
    return entry.second == revision.commit && may_vouch_for(revision, entry.first);
  });
}

Revision commit_revision(const std::string& commit) { return {commit, {RefType::commit, commit}}; }

bool ref_contains(const Git& git, const Revision& revision, const base::Deadline& deadline) {
  if (git.find_commit(revision.commit, deadline) != revision.commit) return false;
  const std::string names = Git::output(
      git.command({"for-each-ref", "--format=%(refname)", "--contains", revision.commit, "refs/heads", "refs/tags"}),
      deadline);
  return std::ranges::any_of(base::lines(names), [&](std::string_view name) { return may_vouch_for(revision, name); });
}

void throw_ref_not_found(std::string_view name, std::string_view url) {
  throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                               "{} has no branch, tag or commit \"{}\". Check the spelling, and that it has commits.",
                               url, name);
}

void throw_commit_not_found(std::string_view commit, std::string_view url) {
  throw evidence::Inconclusive(evidence::Reason::ref_not_found, "{} has no commit {}. Push it there.", url, commit);
}

void throw_not_contained(const Revision& revision, std::string_view url) {
  const auto& [type, value] = revision.ref;
  throw evidence::Inconclusive(
      evidence::Reason::ref_not_found, "The commit {} is not in {} of {}. If it belongs to a fork, verify the fork.",
      revision.commit,
      type == RefType::commit ? "any branch or tag" : fmt::format("the {} {}", base::name_of(type), value), url);
}

}  // namespace proofgate::source
