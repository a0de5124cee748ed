#include "source/disk_repository.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_types.hpp"
#include "source/refs.hpp"
#include "source/snapshots.hpp"

namespace proofgate::source {
namespace {

// With the least that gives a shallow clone this name. Such a clone mostly has one branch, too.
[[noreturn]] void throw_not_fetched(const std::string& name, const std::string& url) {
  static const RE2 short_id("[[:xdigit:]]{4,39}");
  static const RE2 plain_ref(R"((?:origin/)?(\w[\w./-]*))");
  std::string remedy = "`git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`";
  if (std::string ref; !RE2::FullMatch(name, short_id) && RE2::FullMatch(name, plain_ref, &ref))
    remedy = fmt::format("`git fetch --depth=1 origin {}`{}", ref,
                         evidence::is_commit(ref) ? "" : ", and name it as FETCH_HEAD");
  throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                               "{} is a shallow clone, and has no branch, tag or commit \"{}\". Run {}.", url, name,
                               remedy);
}

class DiskRepository final : public Repository {
 public:
  DiskRepository(std::string url, const fs::path& git_directory, fs::path working_tree, const SizeLimits& limits)
      : url_(std::move(url)),
        git_(git_directory, Git::Reach::disk_only),
        working_tree_(std::move(working_tree)),
        limits_(limits) {}

  void keep_snapshots_in(const fs::path& root) { git_.add_objects(snapshots_.emplace(root, working_tree_).objects()); }

  std::string url() const override { return url_; }

  Revision resolve(const std::string& name, const base::Deadline& deadline) override {
    if (snapshots_ && name == k_working_tree) return resolve(snapshots_->take(limits_, deadline).commit, deadline);
    if (snapshots_ && snapshots_->holds(name)) return {name, {evidence::RefType::branch, k_working_tree}};
    Refs refs = read_refs(deadline);
    if (name == "HEAD") refs.head_branch = base::trim(git_.run({"symbolic-ref", "--quiet", "HEAD"}, deadline).output);
    // A branch that is named like a commit must not stand in for it.
    auto revision = evidence::is_commit(name) ? std::nullopt : refs.find(name);
    if (!revision) {
      const auto commit = git_.find_commit(name, deadline);
      if (!commit && is_shallow_clone(deadline)) throw_not_fetched(name, url_);
      if (!commit) throw_ref_not_found(name, url_);
      revision = commit_revision(*commit);
    }
    if (!evidence::is_commit(revision->commit)) {
      throw base::UsageError("This repository uses SHA-256 commit ids, and a receipt has room only for SHA-1 ones.");
    }
    return *revision;
  }

  bool is_tip(const Revision& revision, const base::Deadline& deadline) override {
    return read_refs(deadline).has_tip(revision);
  }

  bool is_branch_tip(const std::string& commit, const base::Deadline& deadline) override {
    return read_refs(deadline).has_branch_at(commit);
  }

  bool has_ref(const std::string& name, const base::Deadline& deadline) override {
    return read_refs(deadline).find(name).has_value();
  }

  Revision merge_base(const Revision& change, const base::Deadline& deadline) override {
    return merge_base_in(git_, change, resolve("HEAD", deadline), deadline);
  }

  Tree open(const Revision& revision, const base::Deadline& deadline) override {
    // A local receipt claims no more than that the commit exists, so a detached HEAD will do.
    const bool claims_a_ref = evidence::is_github_url(url_);
    if (claims_a_ref && !is_tip(revision, deadline) && !ref_contains(git_, revision, deadline)) {
      throw_not_contained(revision, url_);
    }
    return {{git_, revision.commit}, limits_, deadline};
  }

  StoredCommit find_pinned(const std::string& commit, History /*history*/, const base::Deadline& deadline) override {
    if (git_.find_commit(commit, deadline) != commit) throw_commit_not_found(commit, url_);
    return {git_, commit};
  }

  bool has_uncommitted_changes(const base::Deadline& deadline) override {
    if (working_tree_.empty()) return false;
    base::Command status =
        git_.command({"--work-tree=" + working_tree_.string(), "status", "--porcelain", "--ignore-submodules=dirty"});
    status.directory = working_tree_;
    git_.turn_off_filters(status, deadline);
    return !base::run_process(status, deadline).output.empty();
  }

 private:
  bool is_shallow_clone(const base::Deadline& deadline) const {
    return !evidence::is_github_url(url_) &&
           git_.run({"rev-parse", "--is-shallow-repository"}, deadline).output.starts_with("true");
  }

  Refs read_refs(const base::Deadline& deadline) const {
    base::Command list = git_.command({"show-ref", "--dereference"});
    // Only a mirror's pull requests are GitHub's.
    if (!evidence::is_github_url(url_)) list.arguments.insert(list.arguments.end(), {"--heads", "--tags"});
    return Refs::parse(base::run_process(list, deadline).output);
  }

  std::string url_;
  Git git_;
  // Empty for a bare repository or a mirror.
  fs::path working_tree_;
  SizeLimits limits_;
  std::optional<Snapshots> snapshots_;
};

std::string local_url(const fs::path& folder) {
  std::string name = base::printable((folder.filename() == ".git" ? folder.parent_path() : folder).filename().string());
  if (name.ends_with(".git")) name.resize(name.size() - 4);
  return "local:" + name;
}

}  // namespace

std::unique_ptr<Repository> open_local_repository(const fs::path& folder, const SourceOptions& options,
                                                  const base::Deadline& deadline) {
  base::Command find = Git({}, Git::Reach::disk_only)
                           .command({"rev-parse", "--absolute-git-dir", "--is-inside-work-tree", "--show-cdup"});
  find.directory = folder;
  const auto found = base::run_process(find, deadline);
  if (!found.ok()) {
    throw base::UsageError(
        fmt::format("{} cannot be read as a git repository, and only commits can be verified. git says: {}",
                    folder.string(), found.complaint()));
  }
  const auto answers = base::split(found.output, '\n');
  const bool has_working_tree = answers.at(1) == "true";
  if (has_working_tree && !answers.at(2).empty()) {
    throw base::UsageError(fmt::format("{} is only a part of a repository, and a commit is verified whole. Give {}",
                                       folder.string(), canonical(folder / answers.at(2)).string()));
  }
  auto repository = std::make_unique<DiskRepository>(local_url(folder), answers.at(0), has_working_tree ? folder : "",
                                                     options.limits);
  if (has_working_tree) repository->keep_snapshots_in(options.snapshots);
  return repository;
}

std::unique_ptr<Repository> open_mirrored_repository(std::string url, const fs::path& folder,
                                                     const SizeLimits& limits) {
  for (const fs::path& candidate : {folder / ".git", folder, fs::path(folder) += ".git"}) {
    if (std::error_code absent; exists(candidate / "HEAD", absent)) {
      return std::make_unique<DiskRepository>(std::move(url), candidate, "", limits);
    }
  }
  throw evidence::Inconclusive(
      evidence::Reason::ref_not_found,
      "{} is not in this machine's mirror of GitHub (PROOFGATE_GIT_MIRROR). Check the spelling.", url);
}

}  // namespace proofgate::source
