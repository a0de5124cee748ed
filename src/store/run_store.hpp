#pragma once

#include <functional>
#include <map>
#include <memory>

#include "store/claim.hpp"

namespace proofgate::store {

struct RunFilter {
  // A commit, or its first digits.
  std::optional<std::string> commit;
  std::size_t limit = 20;
  std::optional<std::string> caller;
  std::optional<std::string> repository_url;
  std::optional<RunStatus> status;
  std::optional<evidence::Verdict> verdict;
  // Start after the run with this id, which the page before ended with. An unknown id gives an empty page.
  std::optional<std::string> after;
  // In place of a commit.
  std::optional<std::string> inputs;
  // Only this run.
  std::optional<std::string> id;
  // A part of the repository's OWNER/NAME or a commit's first digits, in any letter case.
  std::optional<std::string> search;
  bool only_public = false;
};

struct Capacity {
  std::size_t active = 1;
  std::size_t waiting = 5;
};

// Which queue of a database that several machines share. With SQLite the two are the same.
enum class Pool { shared, this_machine };

enum class Repeat { once, twice };

struct Submission {
  RunRequest request;
  Repeat repeat = Repeat::once;
  // Each caller has its own keys, for each value of `repeat`. They never expire.
  std::optional<std::string> idempotency_key;
  // Tells a repeat of the request from another one under the same key.
  std::string request_hash;
};

enum class Intake { created, replayed, key_conflict, queue_full };

struct Admission {
  Intake intake;
  // Of the run, or of the pair.
  std::string id;
};

struct LogEntry {
  // From 0, and from 0 again when a run is retried.
  std::int64_t sequence;
  evidence::LogRecord record;
};

enum class LogOrder { oldest_first, newest_first };

// Runs, their receipts and their logs. Safe for several threads and processes at once, and no read waits for a write.
// Only the holder of a run's claim can end it.
class RunStore {
 public:
  virtual ~RunStore() = default;

  // Adds a run that the caller executes at once.
  virtual std::unique_ptr<Claim> start(const RunRequest& request) = 0;
  // Returns once what it queued would survive a power cut. A refusal does not use up the key. A full queue still takes
  // a caller's runs up to an equal share of it. A run of a folder stays on this machine.
  virtual Admission submit(const Submission& submission, const Capacity& capacity, Pool pool) = 0;
  // Makes a pair of two runs that `start` added, and returns its id.
  virtual std::string pair(const std::string& baseline_id, const std::string& candidate_id) = 0;
  // Adds a run that ended elsewhere, unless its id is known. The caller has checked the receipt.
  virtual void adopt(const Run& run, const evidence::Receipt& receipt) = 0;
  // Starts the next run, if any. Callers take turns, and each one's runs start in the order of their arrival. The
  // second run of a pair waits until the first has ended.
  virtual std::unique_ptr<Claim> claim(Pool pool) = 0;
  // Puts the run back at its place in the queue. Throws LostClaim.
  virtual void release(Claim& claim) = 0;
  // Stores the final state and the receipt together, or neither. Throws LostClaim.
  virtual void end(Claim& claim, const Ending& ending) = 0;
  // Of runs whose holder has gone, those from the queue go back to it once; the rest end as SYSTEM_ERROR.
  virtual void recover_abandoned() = 0;
  // Ends a waiting run. For a running one it leaves word, which the claim's holder has to look for.
  virtual void cancel(const std::string& id) = 0;

  virtual std::optional<Run> find(const std::string& id) = 0;
  virtual std::optional<RunView> view(const std::string& id) = 0;
  virtual std::optional<RunPair> find_pair(const std::string& id) = 0;
  // The ids, two at most, of the runs whose id or receipt hash starts with `prefix`.
  virtual std::vector<std::string> ids_starting_with(const std::string& prefix) = 0;
  // Both are newest first.
  virtual std::vector<RunSummary> summarize(const RunFilter& filter) = 0;
  std::vector<Run> list(const RunFilter& filter);
  virtual std::map<RunStatus, std::int64_t> count_by_status() = 0;
  std::optional<evidence::Receipt> find_receipt(const std::string& id);

  // LogReader bounds a page's bytes too.
  virtual std::vector<LogEntry> read_log_page(const std::string& id, std::int64_t from_sequence, std::size_t limit,
                                              LogOrder order) = 0;
  // Whole lines of a run's test results, page by page from 0. Nothing past the last page.
  virtual std::optional<std::string> read_test_results(const std::string& id, std::int64_t page) = 0;
  // Returns how many records went. Receipts never expire.
  virtual std::int64_t expire_logs(base::Time written_before) = 0;
};

}  // namespace proofgate::store
