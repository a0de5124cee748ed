#include "store/sql/schema.hpp"

#include "base/error.hpp"

namespace proofgate::store {

void apply_migrations(Connection& connection, std::span<const std::string_view> scripts, std::size_t applied,
                      std::string_view location) {
  if (applied > scripts.size()) {
    throw base::Error(fmt::format("{} has schema version {}, and this Proofgate knows only {}; upgrade Proofgate",
                                  location, applied, scripts.size()));
  }
  for (const std::string_view script : scripts.subspan(applied)) connection.execute_script(std::string(script));
}

}  // namespace proofgate::store
