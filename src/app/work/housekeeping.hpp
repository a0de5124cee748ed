#pragma once

#include "app/application.hpp"
#include "app/work/work_loop.hpp"

namespace proofgate::app {

struct Tidied {
  base::Cache::Collected cache;
  std::int64_t expired_log_records;
};

// Brings the caches down to a size, and removes expired logs. Receipts stay.
Tidied tidy(Application& application, std::uint64_t max_cache_bytes);

// Reads all that is cached, removes the entries that are damaged, and says how many those were.
std::size_t remove_damaged_entries(const Application& application);

// For a process that keeps running: does the chore at the start, and every ten minutes.
WorkLoop::Plan housekeeping_plan(std::function<void()> chore);

// For a worker, which has no logs to expire.
void tidy_cache(const Application& application);

// Removes what killed processes left, and once a day tidies to the configured size.
void tidy_when_due(Application& application);

}  // namespace proofgate::app
