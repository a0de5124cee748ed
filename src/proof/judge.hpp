#pragma once

#include "proof/run_results.hpp"

namespace proofgate::proof {

struct RunWanted {
  Side side;
  // Only these files' results are read, so that a runner may leave the others out. Empty for all.
  Files files;
  // Another run than any before it.
  bool is_rerun = false;
  // The base's build scripts come along with its tests.
  bool takes_build = false;
};

// Asked for no more than the verdict needs. What it throws passes through.
using Runs = std::function<RunResults(const RunWanted&)>;

// The verdict on one project, with the changes to its inputs.
Judgement judge(const Runs& runs, const Changes& changes);

struct ProjectJudgement {
  std::string folder;
  bool is_changed;
  // Neither commit has a test command for it.
  bool lacks_tests;
  Judgement judgement;
};

// The worst verdict stands. A project that has no tests, or that the change left alone, does not make it INCONCLUSIVE
// while another one has a verdict.
Judgement combine(const std::vector<ProjectJudgement>& projects);

}  // namespace proofgate::proof
