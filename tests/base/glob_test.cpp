#include <gmock/gmock.h>

#include "base/glob.hpp"

namespace proofgate::base {
namespace {

TEST(Glob, MatchesWholePaths) {
  EXPECT_TRUE(Glob("packages/*").matches("packages/a"));
  EXPECT_FALSE(Glob("packages/*").matches("packages/a/b"));
  EXPECT_TRUE(Glob("**/test/**").matches("test"));
  EXPECT_TRUE(Glob("{apps,libs}/[a-c]?.js").matches("libs/b1.js"));
  EXPECT_FALSE(Glob("a.b").matches("aXb"));
  EXPECT_FALSE(Glob("{a,[b").is_valid());
}

}  // namespace
}  // namespace proofgate::base
