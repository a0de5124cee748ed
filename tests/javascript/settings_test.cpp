#include <gmock/gmock.h>

#include "ecosystems/javascript/settings.hpp"
#include "ecosystems/javascript/skill.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

std::string allowed_pnpm_workspace(std::string_view text) { return allowed_yaml(text, skill().allowed_settings); }

TEST(Settings, KeepAllowedLinesAsTheyWereWritten) {
  EXPECT_EQ(
      allowed_npmrc("# note\r\nsave-exact = true\r\n\"script-shell\"=x\r\n[section]\r\npublic-hoist-pattern[]=*a*"),
      "# note\r\nsave-exact = true\r\npublic-hoist-pattern[]=*a*");
  EXPECT_EQ(
      allowed_pnpm_workspace("packages:\n- a\n\nnodeOptions: >\n  -r x\n\ncatalog:\n  b: 1 # why\n\nbail: false\n"),
      "packages:\n- a\n\ncatalog:\n  b: 1 # why\n");
}

TEST(Settings, HideNoSettingBehindYamlSyntax) {
  for (const char* yaml :
       {"{packages: [a], scriptShell: x}", " packages: [a]\n scriptShell: x", "packages: [a]\n? scriptShell\n: x",
        "packages: [a]\n<<: {scriptShell: x}", "packages: [a]\n\"script\\x53hell\": x"}) {
    EXPECT_THAT(allowed_pnpm_workspace(yaml),
                testing::AllOf(testing::HasSubstr("packages"), testing::Not(testing::HasSubstr("hell"))));
  }
}

TEST(Settings, OfYarnAreNamedWithoutTheirValues) {
  const char* yarnrc =
      "\xEF\xBB\xBF# note\r\nsave-prefix \"~\"\r\n\"yarn-path\" \"x.js\"\r\n"
      "\"//host/:_authToken\" secret\rscript-shell: x\nsecret\n";
  EXPECT_EQ(allowed_yarnrc(yarnrc), "# note\r\nsave-prefix \"~\"\r\n");
  EXPECT_THAT(dropped_from_yarnrc(yarnrc),
              testing::ElementsAre("yarn-path", "_authToken", "script-shell", "another line"));
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
