#include "source/remote_repository.hpp"

#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "evidence/redaction.hpp"
#include "evidence/wire_types.hpp"
#include "source/refs.hpp"

namespace proofgate::source {
namespace {

class RemoteRepository final : public Repository {
 public:
  RemoteRepository(std::string url, std::string address, const SizeLimits& limits, base::Cache cache)
      : url_(std::move(url)), address_(std::move(address)), limits_(limits), cache_(std::move(cache)) {}

  std::string url() const override { return url_; }

  Revision resolve(const std::string& name, const base::Deadline& deadline) override {
    static const RE2 commit_id("[[:xdigit:]]{4,40}");
    const Refs& known = refs(deadline);
    if (const auto id = base::ascii_lower(name); evidence::is_commit(id)) return commit_revision(id);
    if (auto revision = known.find(name)) return *revision;
    const auto commit = RE2::FullMatch(name, commit_id) ? history(deadline).find_commit(name, deadline) : std::nullopt;
    if (!commit) throw_ref_not_found(name, url_);
    return commit_revision(*commit);
  }

  Tree open(const Revision& revision, const base::Deadline& deadline) override {
    if (!refs(deadline).has_tip(revision) && !ref_contains(history(deadline), revision, deadline)) {
      throw_not_contained(revision, url_);
    }
    return {fetch_commit(revision.commit, History::none, revision.commit, deadline), limits_, deadline};
  }

  // Nobody asks the host when the commit is in the cache, so the key says where it came from.
  StoredCommit find_pinned(const std::string& commit, History history, const base::Deadline& deadline) override {
    const std::string origin = base::sha256_hex(address_).substr(0, 16);
    return fetch_commit(commit, history,
                        fmt::format("{}-{}{}", commit, origin, history == History::whole ? "-whole" : ""), deadline);
  }

  bool has_uncommitted_changes(const base::Deadline& /*deadline*/) override { return false; }

 private:
  StoredCommit fetch_commit(const std::string& commit, History history, const std::string& key,
                            const base::Deadline& deadline) const {
    auto entry = cache_.find_or_make("commits", key, [&](const fs::path& folder) {
      fetch(folder,
            {history == History::whole ? "--update-shallow" : "--depth=1", address_, commit + ":refs/heads/fetched"},
            deadline);
    });
    const Git git(entry.path, Git::Reach::disk_only);
    return {git, commit, std::make_shared<base::Cache::Entry>(std::move(entry))};
  }

  const Refs& refs(const base::Deadline& deadline) {
    if (!refs_) {
      const auto listed =
          Git({}, Git::Reach::network)
              .run({"ls-remote", "--symref", address_, "HEAD", "refs/heads/*", "refs/tags/*"}, deadline);
      if (!listed.ok()) throw_unreadable(listed);
      refs_ = Refs::parse(listed.output);
    }
    return *refs_;
  }

  // The commits of every branch and tag, without their files. Needed only for a commit that is no ref's tip.
  Git history(const base::Deadline& deadline) {
    if (!history_) {
      auto draft = std::make_unique<base::Cache::Draft>(cache_);
      fetch(draft->path(), {"--filter=tree:0", address_, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*"},
            deadline);
      history_ = std::move(draft);
    }
    return {history_->path(), Git::Reach::disk_only};
  }

  void fetch(const fs::path& folder, std::initializer_list<std::string> what, const base::Deadline& deadline) const {
    const Git git(folder, Git::Reach::network);
    Git::output(git.command({"init", "--quiet", "--bare", "--template="}), deadline);
    // All objects stay in one pack file, so that a limit on file size bounds the download.
    base::Command command = git.command({"-c", "fetch.unpackLimit=1", "fetch", "--quiet", "--no-tags"});
    command.arguments.insert(command.arguments.end(), what);
    command.max_file_bytes = limits_.bytes;
    const auto fetched = base::run_process(command, deadline);
    if (fetched.ok()) return;
    if (base::disk_usage(folder) >= limits_.bytes) {
      throw evidence::Inconclusive(evidence::Reason::repository_limit_exceeded,
                                   "The download is larger than {}; raise limits.repository_mib.",
                                   base::format_bytes(limits_.bytes));
    }
    throw_unreadable(fetched);
  }

  [[noreturn]] void throw_unreadable(const base::ProcessResult& result) const {
    // GitHub asks for a password for a missing repository and a private one alike. Git has no exit code for either.
    static const RE2 absent("not found|could not read Username|Authentication failed|does not appear to be a git");
    static const RE2 no_commit("(?:not our ref|unadvertised object) ([[:xdigit:]]{40})");
    if (std::string commit; RE2::PartialMatch(result.errors, no_commit, &commit)) throw_commit_not_found(commit, url_);
    if (RE2::PartialMatch(result.errors, absent)) {
      throw evidence::Inconclusive(evidence::Reason::ref_not_found,
                                   "{} does not exist or is private. For a private one, clone it and give the folder.",
                                   url_);
    }
    throw evidence::Inconclusive(evidence::Reason::source_unavailable,
                                 "{} cannot be reached; check the network and try again. git says: {}", url_,
                                 evidence::redact(result.complaint()));
  }

  std::string url_;
  std::string address_;
  SizeLimits limits_;
  base::Cache cache_;
  std::optional<Refs> refs_;
  std::unique_ptr<base::Cache::Draft> history_;
};

}  // namespace

std::unique_ptr<Repository> open_remote_repository(std::string url, std::string address, const SizeLimits& limits,
                                                   const base::Cache& cache) {
  return std::make_unique<RemoteRepository>(std::move(url), std::move(address), limits, cache);
}

}  // namespace proofgate::source
