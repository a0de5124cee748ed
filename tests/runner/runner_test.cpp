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

TEST(Checklist, ReportsTheWorstOfSeveralProjects) {
  using evidence::Outcome;
  Observer nobody;
  Checklist checks(nobody);
  const auto end = [&](CheckId id, Outcome outcome) {
    checks.start(id);
    checks.end(outcome, "output", outcome == Outcome::failed ? 7 : 0);
  };
  for (const CheckId id : {CheckId::repository, CheckId::sandbox}) end(id, Outcome::passed);
  checks.begin_project("api");
  end(CheckId::install, Outcome::passed);
  end(CheckId::build, Outcome::failed);
  checks.begin_project("web");
  for (const CheckId id : {CheckId::install, CheckId::build, CheckId::test, CheckId::tests_counted})
    end(id, Outcome::passed);
  evidence::Report report;
  checks.conclude(report);
  EXPECT_EQ(report.verdict, evidence::Verdict::fail);
  EXPECT_EQ(report.deciding_check()->summary, "[api] output");
  EXPECT_EQ(report.deciding_check()->exit_code, 7);
  EXPECT_EQ(report.find_check("test")->outcome, Outcome::skipped);
}

}  // namespace
}  // namespace proofgate::runner
