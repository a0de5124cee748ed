#include <gmock/gmock.h>

#include "runner/checklist.hpp"

namespace proofgate::runner {
namespace {

TEST(Checklist, NeverConcludesPassWithACheckLeftOpen) {
  Observer nobody;
  Checklist checks(nobody);
  checks.start(CheckId::repository);
  checks.end(evidence::Outcome::passed, "");
  evidence::Report report;
  checks.conclude(report);
  EXPECT_EQ(report.verdict, evidence::Verdict::inconclusive);
  EXPECT_EQ(report.deciding_check()->id, "sandbox");
}

}  // namespace
}  // namespace proofgate::runner
