#include <gmock/gmock.h>

#include "runner/recipe.hpp"

namespace proofgate::runner {
namespace {

TEST(Recipe, IsTheSameHoweverItWasSaved) {
  const Recipe clean = parse_recipe("[[projects]]\npath = \"api\"\ntest = \"\"\"\na\nb\"\"\"\nenv = { A = \"1\" }\n");
  ASSERT_EQ(clean.size(), 1);
  EXPECT_EQ(clean[0].commands.test, "a\nb");
  EXPECT_EQ(recipe_hash(parse_recipe("\xEF\xBB\xBF[files]\r\n\r\n[[projects]] # ours\r\ntest = "
                                     "\"\"\"\r\na\r\nb\"\"\"\r\npath = './api/'\r\n[projects.env]\r\nA = '1'")),
            recipe_hash(clean));
  EXPECT_NE(recipe_hash(parse_recipe("[[projects]]\npath = 'api'\ntest = \"a\\nb\"\nenv = { A = '2' }")),
            recipe_hash(clean));
}

TEST(Recipe, NamesEachMistake) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"[[project]]\npath = '.'", "write [[projects]]"},
      {"[[Projects]]\npath = '.'", "write [[projects]]"},
      {"[projects]\npath = '.'", "must be a list of tables"},
      {"[[projects]]\ntest = 'true'", "projects.path must be a folder"},
      {"[[projects]]\npath = '../other'", "line 2: projects.path must be a folder"},
      {"[[projects]]\npath = '.'\ntest = ['a']", "line 3: projects.test must be text"},
      {"[[projects]]\npath = '.'\ntest = \"a\\u0000\"", "holds a NUL"},
      {"[[projects]]\npath = '.'\nenv = { PORT = 1 }", "env.PORT must be text"},
      {"[[projects]]\npath = '.'\nenv = { 'A=B' = '' }", "no name for a variable"},
      {"[[projects]\n", "must be TOML"}};
  for (const auto& mistake : cases)
    EXPECT_THAT([&] { parse_recipe(mistake.first); },
                testing::ThrowsMessage<base::UsageError>(testing::HasSubstr(mistake.second)));
}

TEST(Recipe, OfAnotherCommitKeepsOurBuild) {
  const Recipe mixed = with_builds_of(
      parse_recipe("[[projects]]\npath = '.'\nbuild = 'new'\ntest = 'true'\n[[projects]]\npath = 'more'"),
      parse_recipe("[[projects]]\npath = '.'\nbuild = 'old'\ntest = 'strict'"));
  ASSERT_EQ(mixed.size(), 1);
  EXPECT_EQ(mixed[0].commands.build, "new");
  EXPECT_EQ(mixed[0].commands.test, "strict");
}

}  // namespace
}  // namespace proofgate::runner
