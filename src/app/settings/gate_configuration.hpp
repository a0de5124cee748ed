#pragma once

#include "config/settings_table.hpp"
#include "gate/settings.hpp"

namespace proofgate::app {

// Reads [gate], [[judges]] and [reputation] from the top of config.toml. Throws base::UsageError.
gate::Settings read_gate_settings(const config::SettingsTable& settings);

}  // namespace proofgate::app
