#pragma once

#include "app/access.hpp"
#include "app/keys/key_cache.hpp"
#include "app/runs/reproduction.hpp"
#include "evidence/comparison.hpp"
#include "store/log_reader.hpp"

namespace proofgate::app {

enum class Missing { run, receipt, compared_receipt };

// Also for what the caller may not read, so that an id's existence is not given away.
class NotFound : public base::UsageError {
 public:
  NotFound(Missing missing, const std::string& message) : UsageError(message), missing_(missing) {}

  Missing missing() const { return missing_; }

 private:
  Missing missing_;
};

enum class BundledLog { if_public, always };

// The stored runs as one caller may see them, and the evidence that is made from them. Throws NotFound.
class RunArchive {
 public:
  RunArchive(store::RunStore& runs, Caller caller) : runs_(runs), caller_(std::move(caller)) {}

  store::RunView view(const std::string& id) const;
  store::Run run(const std::string& id) const;
  std::vector<store::RunSummary> list(store::RunFilter filter) const;
  store::LogReader log(const store::RunView& run, std::int64_t first_sequence = 0) const {
    return {runs_, run.id, first_sequence};
  }
  // Whole JSON lines, page by page from 0. Nothing past the last page.
  std::optional<std::string> test_results(const store::RunView& run, std::int64_t page) const {
    return runs_.read_test_results(run.id, page);
  }
  ReproductionJob job(const std::string& id) const;

  evidence::Receipt receipt(const std::string& id) const;
  std::string bundle(const std::string& id, KeyCache& keys, std::chrono::seconds log_retention, BundledLog log) const;
  store::Run run_with_receipt(const evidence::Selector& selector) const;
  // Also throws evidence::IncompatibleEvidence.
  evidence::Comparison compare(const evidence::Selector& baseline, const evidence::Selector& candidate) const;

 private:
  std::optional<store::RunView> find_readable(const std::string& id) const;
  store::RunView view_with_receipt(const std::string& id) const;
  evidence::ComparedRun compared_run(const evidence::Selector& selector) const;

  store::RunStore& runs_;
  Caller caller_;
};

}  // namespace proofgate::app
