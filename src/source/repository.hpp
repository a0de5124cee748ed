#pragma once

#include <memory>

#include "evidence/report.hpp"
#include "source/location.hpp"
#include "source/tree.hpp"

namespace proofgate::source {

struct Revision {
  std::string commit;
  evidence::Ref ref;
};

enum class History { none, whole };

// Failures are evidence::Inconclusive: REF_NOT_FOUND for a repository or ref that does not exist, or is private.
class Repository {
 public:
  virtual ~Repository() = default;

  // As it is signed.
  virtual std::string url() const = 0;
  // Takes HEAD, a branch, a tag, or a commit id, which may be short. For k_working_tree it takes a snapshot.
  virtual Revision resolve(const std::string& name, const base::Deadline& deadline) = 0;
  // Whether it is HEAD, a branch, a tag or a pull request.
  virtual bool has_ref(const std::string& name, const base::Deadline& deadline) = 0;
  virtual bool is_branch_tip(const std::string& commit, const base::Deadline& deadline) = 0;
  // Whether the revision's ref is at its commit now, and does not merely contain it.
  virtual bool is_tip(const Revision& revision, const base::Deadline& deadline) = 0;
  // Where the change branched off: from a pull request's target where that is known, and else from the default branch.
  virtual Revision merge_base(const Revision& change, const base::Deadline& deadline) = 0;
  // Refuses a commit that the revision's ref does not contain: GitHub also serves the commits of forks by their id.
  virtual Tree open(const Revision& revision, const base::Deadline& deadline) = 0;
  // A commit that another one pins by its id. No branch need contain it, since the pin vouches for it.
  virtual StoredCommit find_pinned(const std::string& commit, History history, const base::Deadline& deadline) = 0;
  // Whether a local working tree differs from its HEAD.
  virtual bool has_uncommitted_changes(const base::Deadline& deadline) = 0;
};

struct SourceOptions {
  // A URL or folder that stands in for github.com.
  std::optional<std::string> mirror;
  // Where the snapshots of working trees are kept.
  fs::path snapshots;
  SizeLimits limits;
  // Without it, submodules come only from a local repository's own copies.
  bool fetches_submodules = true;
  bool may_log_in = false;

  // For all that is fetched on behalf of that repository.
  SourceOptions serving(const Location& location) const;
};

std::unique_ptr<Repository> open_repository(const Location& location, const SourceOptions& options,
                                            const base::Cache& cache, const base::Deadline& deadline);

}  // namespace proofgate::source
