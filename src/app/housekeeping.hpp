#pragma once

#include "app/application.hpp"

namespace proofgate::app {

struct Tidied {
  base::Cache::Collected cache;
  std::int64_t expired_log_records;
};

// Brings the caches down to a size, and removes expired logs. Receipts stay.
Tidied tidy(Application& application, std::uint64_t max_cache_bytes);

// Removes what killed processes left, and once a day tidies to the configured size.
void tidy_when_due(Application& application);

}  // namespace proofgate::app
