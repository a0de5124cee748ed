#include "app/settings/home.hpp"

#include "base/environment.hpp"
#include "base/error.hpp"

namespace proofgate::app {
namespace {

fs::path xdg_folder(const char* variable, const char* below_home) {
  // The specification has relative paths ignored.
  if (const auto folder = base::variable(variable); folder && folder->starts_with('/'))
    return fs::path(*folder) / "proofgate";
  const auto home = base::variable("HOME");
  if (!home) throw base::UsageError("HOME is not set; set PROOFGATE_HOME to a folder for keys, database and caches.");
  return fs::absolute(*home) / below_home / "proofgate";
}

}  // namespace

Home Home::from_environment() {
  if (const auto home = base::variable("PROOFGATE_HOME")) {
    const fs::path folder = fs::absolute(*home).lexically_normal();
    return {folder / "config.toml", folder, folder / "cache"};
  }
  return {xdg_folder("XDG_CONFIG_HOME", ".config") / "config.toml", xdg_folder("XDG_DATA_HOME", ".local/share"),
          xdg_folder("XDG_CACHE_HOME", ".cache")};
}

}  // namespace proofgate::app
