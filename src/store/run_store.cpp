#include "store/run_store.hpp"

namespace proofgate::store {

std::vector<Run> RunStore::list(const RunFilter& filter) {
  std::vector<Run> runs;
  for (const RunSummary& summary : summarize(filter)) runs.push_back(find(summary.id).value());
  return runs;
}

std::optional<evidence::Receipt> RunStore::find_receipt(const std::string& id) {
  auto run = view(id);
  return run ? std::move(run->receipt) : std::nullopt;
}

void RunStore::read_log(const std::string& id, const std::function<void(const evidence::LogRecord&)>& visit) {
  constexpr std::size_t k_page = 256;
  for (auto page = read_log_page(id, 0, k_page); !page.empty();) {
    for (const LogEntry& entry : page) visit(entry.record);
    if (page.size() < k_page) return;
    page = read_log_page(id, page.back().sequence + 1, k_page);
  }
}

}  // namespace proofgate::store
