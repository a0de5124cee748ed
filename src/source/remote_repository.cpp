#include "source/remote_repository.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/wire_types.hpp"
#include "source/refs.hpp"

namespace proofgate::source {
namespace {

class RemoteRepository final : public Repository {
 public:
  RemoteRepository(Remote remote, const SizeLimits& limits, base::Cache cache)
      : remote_(std::move(remote)), limits_(limits), cache_(std::move(cache)) {}

  std::string url() const override { return remote_.url(); }

  Revision resolve(const std::string& name, const base::Deadline& deadline) override {
    static const RE2 commit_id("[[:xdigit:]]{4,40}");
    const Refs& known = refs(deadline);
    if (const auto id = base::ascii_lower(name); evidence::is_commit(id)) return commit_revision(id);
    if (auto revision = known.find(name)) return *revision;
    const auto commit = RE2::FullMatch(name, commit_id) ? history(deadline).find_commit(name, deadline) : std::nullopt;
    if (!commit) throw_ref_not_found(name, url());
    return commit_revision(*commit);
  }

  bool is_tip(const Revision& revision, const base::Deadline& deadline) override {
    return refs(deadline).has_tip(revision);
  }

  bool is_branch_tip(const std::string& commit, const base::Deadline& deadline) override {
    return refs(deadline).has_branch_at(commit);
  }

  bool has_ref(const std::string& name, const base::Deadline& deadline) override {
    return refs(deadline).find(name).has_value();
  }

  Revision merge_base(const Revision& change, const base::Deadline& deadline) override {
    const Revision default_branch = resolve("HEAD", deadline);
    if (change.ref.type != evidence::RefType::pull)
      return merge_base_in(history(deadline), change, default_branch, deadline);
    const base::Cache::Draft both(cache_);
    fetch(both.path(), "--filter=tree:0",
          {fmt::format("{0}:{0}", full_name_of(default_branch.ref)),
           fmt::format("refs/pull/{0}/*:refs/pull/{0}/*", change.ref.value)},
          deadline);
    return merge_base_in({both.path(), Git::Reach::disk_only}, change, default_branch, deadline);
  }

  // The host is asked first, so the cache gives nobody a commit that the host would not.
  Tree open(const Revision& revision, const base::Deadline& deadline) override {
    if (!is_tip(revision, deadline) && !ref_contains(history_of(revision.ref, deadline), revision, deadline)) {
      throw_not_contained(revision, url());
    }
    return {fetch_commit(revision.commit, History::none, revision.commit, deadline), limits_, deadline};
  }

  // Nobody asks the host when the commit is in the cache, so the key says where it came from, and by what right.
  StoredCommit find_pinned(const std::string& commit, History history, const base::Deadline& deadline) override {
    const std::string origin = remote_.cache_name();
    return fetch_commit(commit, history,
                        fmt::format("{}-{}{}", commit, origin, history == History::whole ? "-whole" : ""), deadline);
  }

  bool has_uncommitted_changes(const base::Deadline& /*deadline*/) override { return false; }

 private:
  StoredCommit fetch_commit(const std::string& commit, History history, const std::string& key,
                            const base::Deadline& deadline) {
    auto entry = cache_.find_or_make("commits", key, [&](const fs::path& folder) {
      fetch(folder, history == History::whole ? "--update-shallow" : "--depth=1", {commit + ":refs/heads/fetched"},
            deadline);
    });
    const Git git(entry.path, Git::Reach::disk_only);
    return {git, commit, std::make_shared<base::Cache::Entry>(std::move(entry))};
  }

  const Refs& refs(const base::Deadline& deadline) {
    if (!refs_) {
      const auto list = [](const std::string& address) {
        return Git({}, Git::Reach::network)
            .command({"ls-remote", "--symref", address, "HEAD", "refs/heads/*", "refs/tags/*", "refs/pull/*/head"});
      };
      const HostAnswer listed = remote_.ask(list, deadline);
      if (!listed.git.ok()) remote_.throw_failure(listed);
      refs_ = Refs::parse(listed.git.output);
    }
    return *refs_;
  }

  // The commits of every branch and tag, without their files. Needed only for a commit that is no ref's tip.
  Git history(const base::Deadline& deadline) {
    if (!history_) {
      auto draft = std::make_unique<base::Cache::Draft>(cache_);
      fetch(draft->path(), "--filter=tree:0", {"refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*"}, deadline);
      history_ = std::move(draft);
    }
    return {history_->path(), Git::Reach::disk_only};
  }

  Git history_of(const evidence::Ref& ref, const base::Deadline& deadline) {
    if (ref.type != evidence::RefType::pull) return history(deadline);
    const std::string name = full_name_of(ref);
    if (!has_ref(name, deadline)) throw_ref_not_found(name, url());
    pull_history_ = std::make_unique<base::Cache::Draft>(cache_);
    fetch(pull_history_->path(), "--filter=tree:0", {fmt::format("{0}:{0}", name)}, deadline);
    return {pull_history_->path(), Git::Reach::disk_only};
  }

  void fetch(const fs::path& folder, const char* extent, std::initializer_list<std::string> refspecs,
             const base::Deadline& deadline) {
    const Git git(folder, Git::Reach::network);
    Git::output(git.command({"init", "--quiet", "--bare", "--template="}), deadline);
    const auto download = [&](const std::string& address) {
      // All objects stay in one pack file, so that a limit on file size bounds the download.
      base::Command command =
          git.command({"-c", "fetch.unpackLimit=1", "fetch", "--quiet", "--no-tags", extent, address});
      command.arguments.insert(command.arguments.end(), refspecs);
      command.max_file_bytes = limits_.bytes;
      return command;
    };
    const HostAnswer fetched = remote_.ask(download, deadline);
    if (fetched.git.ok()) return;
    if (base::disk_usage(folder) >= limits_.bytes) {
      throw evidence::Inconclusive(evidence::Reason::repository_limit_exceeded,
                                   "The download is larger than {}; raise limits.repository_mib.",
                                   base::format_bytes(limits_.bytes));
    }
    remote_.throw_failure(fetched);
  }

  Remote remote_;
  SizeLimits limits_;
  base::Cache cache_;
  std::optional<Refs> refs_;
  std::unique_ptr<base::Cache::Draft> history_;
  std::unique_ptr<base::Cache::Draft> pull_history_;
};

}  // namespace

std::unique_ptr<Repository> open_remote_repository(Remote remote, const SizeLimits& limits, const base::Cache& cache) {
  return std::make_unique<RemoteRepository>(std::move(remote), limits, cache);
}

}  // namespace proofgate::source
