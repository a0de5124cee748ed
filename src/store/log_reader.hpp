#pragma once

#include "store/run_store.hpp"

namespace proofgate::store {

// Goes through a run's log in pages of a bounded size, and holds nothing of the log or the database between two.
class LogReader {
 public:
  // A page ends with the record that brings it to this size.
  static constexpr std::size_t k_page_bytes = 32 << 10;

  LogReader(RunStore& runs, std::string run_id, std::int64_t first_sequence = 0)
      : runs_(&runs), run_id_(std::move(run_id)), next_sequence_(first_sequence) {}
  static LogReader from_the_end(RunStore& runs, std::string run_id);

  // Empty when there is no more. A running run may have more later.
  std::vector<LogEntry> next_page();

 private:
  RunStore* runs_;
  std::string run_id_;
  std::int64_t next_sequence_;
  LogOrder order_ = LogOrder::oldest_first;
  // Records have a few bytes or hundreds of thousands, so each query goes by those before it.
  std::size_t records_per_query_ = 2;
};

}  // namespace proofgate::store
