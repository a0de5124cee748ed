#include <gmock/gmock.h>

#include "base/fd.hpp"
#include "mcp/call_pool.hpp"
#include "mcp/line_reader.hpp"
#include "mcp/revision.hpp"

namespace proofgate::mcp {
namespace {

TEST(LineReader, ReportsALongLineOnceAndGoesOn) {
  std::vector<std::string> seen;
  read_lines(
      base::Fd::in_memory("one\n \r\n" + std::string(200'000, 'x') + "\nlast").get(), 100,
      [&](std::string_view line) { seen.emplace_back(line); }, [&] { seen.emplace_back("too long"); });
  EXPECT_THAT(seen, testing::ElementsAre("one", "too long", "last"));
}

TEST(CallPool, ASlowCallHoldsUpNoOtherAndCanBeCancelled) {
  CallPool pool;
  std::atomic<bool> was_cancelled = false;
  pool.submit("slow", [&](const base::Cancellation& cancellation) {
    while (!cancellation.cancelled()) std::this_thread::yield();
    was_cancelled = true;
  });
  EXPECT_THROW(pool.submit("slow", [](const auto&) {}), RpcError);
  pool.submit("quick", [&](const auto&) { pool.cancel("slow"); });
  pool.wait_until_idle(std::chrono::minutes(1));
  EXPECT_TRUE(was_cancelled);
}

TEST(Revision, AHandshakeGetsItsOwnOrOurNewest) {
  EXPECT_EQ(negotiate({{"protocolVersion", "2025-03-26"}}), Revision::r2025_03_26);
  for (const char* asked : {"1999-01-01", "2026-07-28"})
    EXPECT_EQ(negotiate({{"protocolVersion", asked}}), k_newest_with_handshake);
}

TEST(Revision, AStatelessRequestNamesAStatelessOneAndItsCapabilities) {
  const auto revision_of = [](const char* version, const Json& capabilities) {
    return stateless_revision({{"_meta",
                                {{"io.modelcontextprotocol/protocolVersion", version},
                                 {"io.modelcontextprotocol/clientCapabilities", capabilities}}}});
  };
  EXPECT_EQ(stateless_revision(Json::object()), std::nullopt);
  EXPECT_EQ(revision_of("2026-07-28", Json::object()), Revision::r2026_07_28);
  EXPECT_THROW(revision_of("2025-06-18", Json::object()), RpcError);
  EXPECT_THROW(revision_of("2026-07-28", nullptr), RpcError);
}

}  // namespace
}  // namespace proofgate::mcp
