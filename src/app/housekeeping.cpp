#include "app/housekeeping.hpp"

namespace proofgate::app {

Tidied tidy(Application& application, std::uint64_t max_cache_bytes) {
  return {application.host().cache.collect(max_cache_bytes),
          application.store().runs().expire_logs(base::now() - application.configuration().log_lifetime)};
}

void tidy_when_due(Application& application) {
  const base::Cache& cache = application.host().cache;
  cache.remove_abandoned_drafts();
  cache.remember("last tidied", std::chrono::days(1), [&] {
    tidy(application, application.configuration().cache_bytes);
    return base::format_time(base::now());
  });
}

}  // namespace proofgate::app
