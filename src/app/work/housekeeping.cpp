#include "app/work/housekeeping.hpp"

#include "app/gating/conversation.hpp"
#include "source/snapshots.hpp"
#include "supply/cache_health.hpp"

namespace proofgate::app {

Tidied tidy(Application& application, std::uint64_t max_cache_bytes) {
  expire_conversations(application.home(), std::chrono::days(30));
  source::expire_snapshots(application.home().snapshots(), std::chrono::days(30));
  return {application.host().cache.collect(max_cache_bytes),
          application.store().runs().expire_logs(base::now() - application.configuration().log_lifetime)};
}

std::size_t remove_damaged_entries(const Application& application) {
  const base::Cache& cache = application.host().cache;
  const auto damaged = supply::damaged_entries(cache, base::Scrutiny::thorough, base::Deadline(std::chrono::hours(1)));
  for (const fs::path& entry : damaged) cache.discard(entry);
  cache.remove_abandoned_drafts();
  return damaged.size();
}

WorkLoop::Plan housekeeping_plan(std::function<void()> chore) {
  return {"housekeeping_failed", 1, std::chrono::minutes(10), [chore = std::move(chore)] {
            chore();
            return false;
          }};
}

void tidy_cache(const Application& application) {
  application.host().cache.remove_abandoned_drafts();
  application.host().cache.collect(application.configuration().cache_bytes);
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
