#include "store/stores.hpp"

namespace proofgate::store {
namespace {

using AccountsTest = StoreTest;

TEST_P(AccountsTest, ATokenNameIsFreeAgainOnceRevoked) {
  CallerStore& callers = store().callers();
  EXPECT_FALSE(callers.has_tokens());
  EXPECT_TRUE(callers.add_token({"1", "ci", true, base::now()}, "first"));
  EXPECT_FALSE(callers.add_token({"2", "ci", false, base::now()}, "second"));
  EXPECT_TRUE(callers.find_token("first").value().is_operator);
  EXPECT_TRUE(callers.revoke_token("ci"));
  EXPECT_FALSE(callers.revoke_token("ci"));
  EXPECT_FALSE(callers.find_token("first"));
  EXPECT_TRUE(callers.has_tokens());
  EXPECT_TRUE(callers.add_token({"2", "ci", false, base::now()}, "second"));
  EXPECT_EQ(callers.tokens().size(), 2U);
}

TEST_P(AccountsTest, SpendingAtOnceNeverPassesTheCap) {
  const base::Time since = base::now() - std::chrono::hours(1);
  constexpr std::int64_t k_amount = 3'000'000'000;
  in_parallel(6, [&] {
    const auto own = open_again();
    for (int count = 0; count < 5; ++count) own->spending().add_within("EUR", k_amount, since, 10 * k_amount + 1);
  });
  EXPECT_EQ(store().spending().total_since("EUR", since), 10 * k_amount);
  EXPECT_EQ(store().spending().total_since("USD", since), 0);
  EXPECT_EQ(store().spending().total_since("EUR", base::now() + std::chrono::hours(1)), 0);
}

ON_BOTH_STORES(AccountsTest);

}  // namespace
}  // namespace proofgate::store
