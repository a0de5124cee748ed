#pragma once

#include "proof/differences.hpp"

namespace proofgate::proof {

// Finds the tests that pass on the change, and fail for want of its code.
class ProvingTests {
 public:
  // It keeps using all three.
  ProvingTests(const RunResults& base, const RunResults& change, const Files& changed);

  // In a run of the base's code. A failure that a package of the change's may have caused is none of them.
  Suspects in(const RunResults& run) const;
  // Whether there are such failures in it.
  bool doubts(const RunResults& run) const { return candidates_in(run).size() > in(run).size(); }
  // Those that another run of the change passes too.
  Suspects passed_again(const Suspects& proving, const RunResults& run) const;

 private:
  Suspects candidates_in(const RunResults& run) const;
  bool may_lack(const std::set<std::string>& packages, const TestId& id, const std::string& message,
                const RunResults& run) const;

  const RunResults& base_;
  const RunResults& change_;
  const Files& changed_;
  Files changed_tests_;
};

}  // namespace proofgate::proof
