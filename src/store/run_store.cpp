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

}  // namespace proofgate::store
