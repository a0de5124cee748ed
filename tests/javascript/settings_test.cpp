#include <gmock/gmock.h>

#include "ecosystems/javascript/settings.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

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

}  // namespace
}  // namespace proofgate::ecosystems::javascript
