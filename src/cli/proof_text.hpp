#pragma once

#include <span>

#include "proof/proof.hpp"

namespace proofgate::cli {

// "local:calc from 0123456789ab (main) to ba9876543210 (working tree)".
std::string describe_commits(const std::string& repository_url, const proof::Commit& base, const proof::Commit& change);
std::string describe_run(const proof::RunUsed& run);

template <typename Item>
std::span<const Item> first_of(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).first(std::min(items.size(), count));
}

// How many failures and diffs a report shows, and how much of each.
constexpr std::size_t k_max_shown_tests = 5;
// Tests that fail alike, as behind one broken import, show their message once.
proof::Tests with_shown_messages(const proof::Tests& tests);
std::string shown_message(const evidence::TestFailure& test);
std::string shown_diff(const proof::FileDiff& diff);

// The failures and diffs first, so that the verdict is the last thing on the screen.
void print_proof(const proof::Proof& proof);

}  // namespace proofgate::cli
