#include "app/database_upkeep.hpp"

#include "base/text.hpp"

namespace proofgate::app {

store::Fleet& require_fleet(Application& application) {
  if (!application.postgres()) throw base::UsageError("this needs PROOFGATE_DATABASE; set it to a postgresql:// URL");
  return *application.store().fleet();
}

std::vector<store::CopiedTable> move_to_postgres(Application& application) {
  store::Fleet& fleet = require_fleet(application);
  const fs::path file = application.home().database();
  if (!fs::exists(file)) {
    throw base::UsageError(
        fmt::format("{} does not exist; set PROOFGATE_HOME to the installation to be moved", file.string()));
  }
  // First, so that no receipt is ever there without its key.
  agree_on_signer(fleet, application.keys());
  return fleet.import_sqlite(file);
}

void withdraw_key(Application& application, const std::string& id) {
  store::Fleet& fleet = require_fleet(application);
  // The database may not have heard of a rotation yet.
  agree_on_signer(fleet, application.keys());
  if (fleet.withdraw_key(id)) return;
  throw base::UsageError(fmt::format(
      "{} is unknown, or is the key that signs; see `proofgate keys list`, and run `proofgate keys rotate` first",
      base::printable(id)));
}

}  // namespace proofgate::app
