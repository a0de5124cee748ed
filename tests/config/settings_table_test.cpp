#include <gmock/gmock.h>

#include "base/error.hpp"
#include "config/settings_table.hpp"

namespace proofgate::config {
namespace {

TEST(SettingsTable, NamesTheFileAndLineOfAMistake) {
  const SettingsTable limits = SettingsTable::parse("\n[limits]\ntasks = \"many\"\n", "config.toml").table("limits");
  EXPECT_THAT(
      [&] { limits.integer("tasks", 1, 9); },
      testing::ThrowsMessage<base::UsageError>(testing::StartsWith("config.toml, line 3: limits.tasks must be")));
}

TEST(SettingsTable, ReadsBackWhatWasQuoted) {
  for (const std::string text : {"plain", "it's \"so\"", "a\\b\nc\t\x1b", "größe"})
    EXPECT_EQ(SettingsTable::parse("key = " + config::quoted(text), "file").text("key"), text);
}

}  // namespace
}  // namespace proofgate::config
