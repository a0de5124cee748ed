#pragma once

#include <gmock/gmock.h>

#include "evidence/reason.hpp"
#include "supply/context.hpp"
#include "support/files.hpp"

namespace proofgate::test {

class SupplyFixture : public testing::Test {
 protected:
  static sandbox::Job shell(std::string script) { return {{"/bin/sh", "-c", std::move(script)}}; }

  static auto stops_with(evidence::Reason reason, const std::string& words) {
    using evidence::Inconclusive;
    return testing::Throws<Inconclusive>(
        testing::AllOf(testing::Property(&Inconclusive::reason, reason),
                       testing::Property(&std::exception::what, testing::HasSubstr(words))));
  }

  TemporaryFolder folder;
  base::Cache cache{folder / "cache"};
  supply::Context context{cache, {}, {}, base::Deadline(std::chrono::minutes(5)), [](auto) {}, [](const auto&) {}};
};

}  // namespace proofgate::test
