#include "source/remote.hpp"

#include <gmock/gmock.h>

#include "source/refs.hpp"

namespace proofgate::source {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Links, NamePullRequestsAndLeaveFoldersToTheRepository) {
  for (const char* page : {"pull/7", "pull/7/", "pull/7/files?w=1", "pull/7/commits", "pull/7#issuecomment-1"})
    EXPECT_EQ(parse_github(std::string("https://github.com/acme/app/") + page)->ref, "refs/pull/7/head") << page;
  EXPECT_EQ(parse_github("acme/app/pull/7/commits/abcd123")->ref, "abcd123");
  EXPECT_EQ(parse_github("acme/app/releases/tag/web/v1")->ref, "web/v1");
  EXPECT_EQ(parse_github("acme/app/blob/fix/one/a%20b.js#L1")->link, "fix/one/a b.js");
  for (const char* text : {"acme/app/pull/new/main", "acme/app/pull/7/files/abcd123", "acme/app/issues/7"})
    EXPECT_FALSE(parse_github(text)) << text;
}

TEST(Links, GiveTheRightToLogInOnlyToTheUsersOwnText) {
  EXPECT_TRUE(parse_location("https://github.com/acme/app").may_log_in);
  EXPECT_FALSE(parse_github("https://github.com/acme/app")->may_log_in);
}

TEST(Refs, LetAPullRequestVouchOnlyForItself) {
  const Refs refs = Refs::parse("aaaa refs/heads/main\nbbbb refs/pull/7/head\ncccc refs/pull/7/merge\n");
  EXPECT_EQ(refs.find("pull/7/head")->ref.text(), "pull request 7");
  EXPECT_TRUE(refs.has_tip(*refs.find("refs/pull/7/head")));
  EXPECT_FALSE(refs.find("refs/pull/7/merge"));
  EXPECT_FALSE(refs.has_tip(commit_revision("bbbb")));
  EXPECT_FALSE(refs.has_tip({"aaaa", {evidence::RefType::pull, "7"}}));
}

TEST(HostAnswer, IsTheLastResponseWithoutTheTrace) {
  const HostAnswer answer =
      HostAnswer::read({128, "",
                        "== Info: Connected\n<= Recv header: HTTP/1.1 301 Moved\n"
                        "<= Recv header: Location: /b\n=> Send header: Authorization: Basic x\n"
                        "<= Recv header: HTTP/2 403\n<= Recv header: retry-after: 30\nfatal: no\n"});
  EXPECT_TRUE(answer.limits_rate());
  EXPECT_EQ(answer.location, "");
  EXPECT_EQ(answer.git.errors, "fatal: no\n");
}

TEST(Remote, NamesAStalledTransferAndADateToRetryAt) {
  const Remote remote("https://github.com/acme/app", "", false);
  EXPECT_THAT(
      [&] { remote.throw_failure({{128, "", "fatal: unable to access 'x': Operation too slow. Less than 1"}}); },
      ThrowsMessage<evidence::Inconclusive>(HasSubstr("did not answer in time")));
  EXPECT_THAT([&] { remote.throw_failure({{128}, 429, "", "Tue, 01 Jan 2030 10:00:00 GMT"}); },
              ThrowsMessage<evidence::Inconclusive>(HasSubstr("Try again after Tue, 01 Jan 2030")));
}

}  // namespace
}  // namespace proofgate::source
