#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/deadline.hpp"

namespace proofgate::gate {

enum class TestOutcome { passed, failed, passed_in_part, none_counted, not_reached };

// What one verified receipt says about a commit's tests.
struct TestedCommit {
  std::string commit;
  std::string repository_url;
  std::string run_id;
  TestOutcome outcome;
};

// The receipts for the commits whose id starts with `prefix`.
using ReceiptLookup = std::function<std::vector<TestedCommit>(const std::string& prefix)>;

// What can be said of a claim without a model.
struct ExactCheck {
  std::vector<std::string> established;
  std::vector<std::string> refuted;
  // Parts that only evidence could settle, and no judge may.
  std::vector<std::string> unproven;
  // The claim says more than the lists above cover.
  bool has_remainder = false;
  bool about_tests = false;
};

// Both look at one sentence, and return whether they covered all of it.
bool check_arithmetic(std::string_view sentence, ExactCheck& check);
bool check_test_claim(std::string_view sentence, const ReceiptLookup& find_receipts, ExactCheck& check);

// Without `find_receipts`, only arithmetic is checked.
ExactCheck check_exactly(std::string_view claim, const ReceiptLookup& find_receipts, const base::Deadline& deadline);

}  // namespace proofgate::gate
