#include "source/repository.hpp"

#include "source/disk_repository.hpp"
#include "source/remote_repository.hpp"
#include "source/submodules.hpp"

namespace proofgate::source {
namespace {

std::unique_ptr<Repository> open_alone(const Location& location, const SourceOptions& options, const base::Cache& cache,
                                       const base::Deadline& deadline) {
  if (location.is_local()) return open_local_repository(location.folder, options, deadline);

  constexpr std::string_view k_github = "https://github.com";
  std::string address = options.mirror.value_or(std::string(k_github));
  while (address.ends_with('/')) address.pop_back();
  address += location.github_url.substr(k_github.size());
  const bool is_url = address.find(':') < address.find('/');
  if (is_url) return open_remote_repository({location.github_url, address, options.may_log_in}, options.limits, cache);
  return open_mirrored_repository(location.github_url, fs::absolute(address), options.limits);
}

class WithSubmodules final : public Repository {
 public:
  WithSubmodules(const Location& location, const SourceOptions& options, const base::Cache& cache,
                 const base::Deadline& deadline)
      : alone_(open_alone(location, options, cache, deadline)), location_(location), options_(options), cache_(cache) {}

  std::string url() const override { return alone_->url(); }
  Revision resolve(const std::string& name, const base::Deadline& deadline) override {
    return alone_->resolve(name, deadline);
  }
  bool is_tip(const Revision& revision, const base::Deadline& deadline) override {
    return alone_->is_tip(revision, deadline);
  }
  bool is_branch_tip(const std::string& commit, const base::Deadline& deadline) override {
    return alone_->is_branch_tip(commit, deadline);
  }
  bool has_ref(const std::string& name, const base::Deadline& deadline) override {
    return alone_->has_ref(name, deadline);
  }
  Revision merge_base(const Revision& change, const base::Deadline& deadline) override {
    return alone_->merge_base(change, deadline);
  }
  StoredCommit find_pinned(const std::string& commit, History history, const base::Deadline& deadline) override {
    return alone_->find_pinned(commit, history, deadline);
  }
  bool has_uncommitted_changes(const base::Deadline& deadline) override {
    return alone_->has_uncommitted_changes(deadline);
  }

  Tree open(const Revision& revision, const base::Deadline& deadline) override {
    Tree tree = alone_->open(revision, deadline);
    add_submodules(tree, location_, options_, cache_, deadline);
    return tree;
  }

 private:
  std::unique_ptr<Repository> alone_;
  Location location_;
  SourceOptions options_;
  base::Cache cache_;
};

}  // namespace

SourceOptions SourceOptions::serving(const Location& location) const {
  SourceOptions options = *this;
  options.may_log_in = may_log_in || location.may_log_in;
  return options;
}

std::unique_ptr<Repository> open_repository(const Location& location, const SourceOptions& options,
                                            const base::Cache& cache, const base::Deadline& deadline) {
  return std::make_unique<WithSubmodules>(location, options.serving(location), cache, deadline);
}

}  // namespace proofgate::source
