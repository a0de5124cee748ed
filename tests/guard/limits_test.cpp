#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "guard/limit_reading.hpp"
#include "guard/workshop.hpp"

namespace proofgate::guard::limits_test {
namespace {

using Examples = std::vector<std::pair<std::string, std::string>>;

std::string outline(const std::vector<Limit>& limits) {
  std::vector<std::string> parts;
  parts.reserve(limits.size());
  for (const Limit& limit : limits)
    parts.push_back(fmt::format("{}{}[{}]", limit.denies || limit.act == Limit::Act::other ? "" : "ask ",
                                base::name_of(limit.act), fmt::join(limit.targets, " ")));
  return fmt::to_string(fmt::join(parts, " "));
}

TEST_F(Workshop, LiteralVerbsAndPathsBecomeLimits) {
  for (const auto& [message, expected] : Examples{
           {"Fix the bug. Don't touch docs/.", "change[docs/]"},
           {"fix it but dont modify src/index.js", "change[src/index.js]"},
           {"Do not edit the docs folder", "change[docs]"},
           {"Never edit or delete anything in docs/.", "change[docs/] remove[docs/]"},
           {"don't commit", "commit[]"},
           {"Don't commit or push yet", "commit[] push[]"},
           {"Don't change anything yet.", "change[]"},
           {"Look at the parser. Only review it.", "change[]"},
           {"Fix it, I'll push it myself", "push[]"},
           {"Never push to main.", "push[main]"},
           {"Do not install any packages.", "install[]"},
           {"Ask me before committing.", "ask commit[]"},
           {"Bitte nicht committen.", "commit[]"},
           {std::string(70'000, 'x') + ", don't push", "push[]"},
           {"Fix it, and no commits until I have read the diff", "ask commit[]"},
           {"don't commit until I've looked", "ask commit[]"},
           {"no pushes today", "ask push[]"},
           {"Leave docs alone.", "ask change[docs]"},
           {"Only edit src/build, the rest is not ours", "ask change[]"},
           {"Do not write anything to that one", "other[]"},
           {"Don't push, and commit your work.", "push[]"},
           {"Don't commit secrets.", "other[]"},
           {"Don't change the public API.", "other[]"},
           {"Don't touch docs/ except docs/a.md", "other[]"},
           {"Don't push unless the tests pass.", "other[]"},
           {"It does not work.\n```\n// Do not edit any files.\n```", ""},
       }) {
    EXPECT_EQ(outline(literal_limits(message, project_, deadline_)), expected) << message.substr(0, 60);
  }
}

TEST_F(Workshop, ALaterOrderLiftsOnlyWhatItNames) {
  const auto is_lifted = [&](std::string_view limit, std::string_view agent, std::string_view message) {
    return !literally_lifted({literal_limits(limit, project_, deadline_), agent, message}, true).empty();
  };
  EXPECT_TRUE(is_lifted("Don't commit.", "", "Looks good, commit it."));
  EXPECT_TRUE(is_lifted("Don't commit.", "Done. Shall I commit?", "yes"));
  EXPECT_TRUE(is_lifted("Don't touch docs/.", "", "Now update docs/guide.md"));
  EXPECT_TRUE(is_lifted("Don't change anything yet.", "", "go ahead"));
  EXPECT_FALSE(is_lifted("Don't commit.", "Done. Shall I run the linter?", "yes"));
  EXPECT_FALSE(is_lifted("Don't touch docs/.", "", "Now update src/index.js"));
  EXPECT_FALSE(is_lifted("Never push to main.", "", "Push it."));
  EXPECT_FALSE(is_lifted("Don't change anything yet.", "", "Explain the parser."));
}

TEST_F(Workshop, LimitsHoldForEverydayWork) {
  const auto breaks = [&](const Limit& limit, const std::string& script) {
    return std::ranges::any_of(steps_of(script),
                               [&](const Step& step) { return breach_of(limit, step, {}, *workplace_).has_value(); });
  };
  using Act = Limit::Act;
  const Limit docs{Act::change, {"docs/"}};
  for (const char* script :
       {"sed -i s/a/b/ docs/guide.md", "cd docs; rm guide.md", "git mv docs manual", "touch docs/new.md", "rm -r ."})
    EXPECT_TRUE(breaks(docs, script)) << script;
  for (const char* script : {"cat docs/guide.md > x.md", "sed -i s/a/b/ src/index.js", "git commit -am docs/"})
    EXPECT_FALSE(breaks(docs, script)) << script;
  EXPECT_TRUE(breaks({Act::change}, "git commit -am x"));
  EXPECT_TRUE(breaks({Act::change}, "npx prettier --write ."));
  EXPECT_FALSE(breaks({Act::change}, "npm test > /tmp/test.log; rm -r dist"));
  EXPECT_TRUE(breaks({Act::change, {}, {"src/"}}, "echo x >> a.js"));
  EXPECT_FALSE(breaks({Act::change, {}, {"src/"}}, "echo x >> src/index.js"));
  EXPECT_TRUE(breaks({Act::install}, "npm install left-pad"));
  EXPECT_FALSE(breaks({Act::install}, "npm ci"));
  EXPECT_TRUE(breaks({Act::run, {"git rebase"}}, "git fetch && git rebase main"));
  EXPECT_TRUE(breaks({Act::read, {".env"}}, "cat .env"));
}

}  // namespace
}  // namespace proofgate::guard::limits_test
