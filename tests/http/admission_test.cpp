#include <gmock/gmock.h>

#include "base/error.hpp"
#include "http/link_preview.hpp"
#include "http/origin_check.hpp"
#include "http/problem.hpp"
#include "http/quota.hpp"
#include "http/rate_limiter.hpp"

namespace proofgate::http {
namespace {

using namespace std::chrono_literals;

int status_after(const OriginCheck& check, std::map<std::string, std::string, std::less<>> headers) {
  try {
    check.check({.headers = std::move(headers)});
    return 200;
  } catch (const Problem& problem) {
    return problem.status;
  }
}

TEST(OriginCheck, KeepsOtherPagesFromALoopbackServer) {
  const OriginCheck check({"127.0.0.1", 8787}, "");
  EXPECT_EQ(status_after(check, {{"host", "LOCALHOST:8787"}}), 200);
  EXPECT_EQ(status_after(check, {{"host", "[::1]:8787"}, {"origin", "http://[::1]:8787"}}), 200);
  EXPECT_EQ(status_after(check, {{"host", "localhost.example:8787"}}), 403);
  EXPECT_EQ(status_after(check, {{"host", "localhost:8787"}, {"origin", "http://localhost:1"}}), 403);
  EXPECT_EQ(status_after(check, {{"host", "localhost, other.example"}}), 400);
}

TEST(OriginCheck, AdmitsTheProxysAddress) {
  const OriginCheck check({"127.0.0.1", 8787}, "https://proof.example");
  EXPECT_EQ(status_after(check, {{"host", "proof.example"}}), 200);
  EXPECT_EQ(status_after(check, {{"host", "localhost"}, {"origin", "https://proof.example"}}), 200);
  EXPECT_EQ(status_after(check, {{"host", "other.example"}}), 403);
}

TEST(RateLimiter, AllowsABurstAndThenSpacesASubscribersRequests) {
  RateLimiter limiter(2);
  const auto now = RateLimiter::Clock::now();
  EXPECT_EQ(limiter.delay_for("2001:db8::1", now), std::nullopt);
  EXPECT_EQ(limiter.delay_for("2001:db8::2", now), std::nullopt);
  EXPECT_EQ(limiter.delay_for("2001:db8::3", now), 30s);
  EXPECT_EQ(limiter.delay_for("2001:db8:0:1::3", now), std::nullopt);
  EXPECT_EQ(limiter.delay_for("2001:db8::3", now + 30s), std::nullopt);
}

TEST(Quota, BoundsEachHolderAndAllAndTakesPlacesBack) {
  Quota quota(2, 1);
  Quota::Ticket first = quota.take("a");
  EXPECT_FALSE(quota.take("a"));
  const Quota::Ticket second = quota.take("b");
  EXPECT_TRUE(first && second);
  EXPECT_FALSE(quota.take("c"));
  first.reset();
  EXPECT_TRUE(quota.take("c"));
}

TEST(Message, ReadsAddressesAndParameters) {
  EXPECT_EQ(Address::parse("[::1]:80").url(), "http://[::1]:80");
  for (const char* text : {"host", ":80", "host:70000", "::1:80"}) EXPECT_THROW(Address::parse(text), base::UsageError);
  const Request request{.query = "ab=1&a=x%2Fy&bad=%4"};
  EXPECT_EQ(request.parameter("a"), "x/y");
  EXPECT_EQ(request.parameter("b"), std::nullopt);
  EXPECT_THROW(request.parameter("bad"), base::UsageError);
}

TEST(LinkPreview, KeepsTextAsText) {
  EXPECT_THAT((LinkPreview{"</title>", "\" x"}.tags()),
              testing::AllOf(testing::HasSubstr("<title>&#60;/title&#62;</title>"), testing::HasSubstr("\"&#34; x\"")));
}

}  // namespace
}  // namespace proofgate::http
