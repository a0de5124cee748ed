#include "app/runs/run_lookup.hpp"

#include "base/text.hpp"

namespace proofgate::app {

std::optional<store::Run> find_run(Application& application, std::string_view id) {
  const std::string prefix = base::ascii_lower(base::trim(id));
  if (prefix.size() < 4) throw base::UsageError("Give at least the first 4 characters of an id.");
  store::RunStore& runs = application.store().runs();
  const auto ids = runs.ids_starting_with(prefix);
  if (ids.size() > 1) throw base::UsageError(fmt::format("Several ids start with {}; give more of it.", prefix));
  return ids.empty() ? std::nullopt : runs.find(ids.front());
}

store::Run require_run(Application& application, std::string_view id) {
  if (auto run = find_run(application, id)) return std::move(*run);
  throw base::UsageError(fmt::format("There is no run {}. `proofgate runs` lists them.", base::head(id, 100)));
}

}  // namespace proofgate::app
