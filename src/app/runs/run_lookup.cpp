#include "app/runs/run_lookup.hpp"

#include "app/id_prefix.hpp"
#include "base/text.hpp"

namespace proofgate::app {

std::optional<store::Run> find_run(Application& application, std::string_view id) {
  const std::string prefix = base::ascii_lower(id_prefix(id));
  store::RunStore& runs = application.store().runs();
  const auto found = only_match(runs.ids_starting_with(prefix), prefix);
  return found ? runs.find(*found) : std::nullopt;
}

store::Run require_run(Application& application, std::string_view id) {
  if (auto run = find_run(application, id)) return std::move(*run);
  throw base::UsageError(fmt::format("There is no run {}. `proofgate runs` lists them.", base::head(id, 100)));
}

}  // namespace proofgate::app
