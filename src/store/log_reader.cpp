#include "store/log_reader.hpp"

#include <limits>

namespace proofgate::store {
namespace {

constexpr std::size_t k_max_records_per_query = 32;
// What a record costs beside its content, here and in an event.
constexpr std::size_t k_record_overhead_bytes = 128;

}  // namespace

LogReader LogReader::from_the_end(RunStore& runs, std::string run_id) {
  LogReader reader(runs, std::move(run_id), std::numeric_limits<std::int64_t>::max());
  reader.order_ = LogOrder::newest_first;
  return reader;
}

std::vector<LogEntry> LogReader::next_page() {
  std::vector<LogEntry> page;
  for (std::size_t bytes = 0;; records_per_query_ = std::min(2 * records_per_query_, k_max_records_per_query)) {
    std::vector<LogEntry> entries = runs_->read_log_page(run_id_, next_sequence_, records_per_query_, order_);
    for (LogEntry& entry : entries) {
      next_sequence_ = entry.sequence + (order_ == LogOrder::oldest_first ? 1 : -1);
      bytes += entry.record.content.size() + k_record_overhead_bytes;
      page.push_back(std::move(entry));
      if (bytes < k_page_bytes) continue;
      records_per_query_ = std::min(page.size(), k_max_records_per_query);
      return page;
    }
    if (entries.size() < records_per_query_) return page;
  }
}

}  // namespace proofgate::store
