#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::runner {

// The commit is checked out inside the sandbox, where its links and attributes can reach nothing. The result is a
// git repository with that one commit, and the same for each submodule.
void add_checkout_files(const ecosystems::CheckoutChanges& changes, const source::Tree& tree, sandbox::Layout& layout);
void check_out(const source::Tree& tree, sandbox::Sandbox& sandbox, const base::Deadline& deadline);

// Removes `unwanted`, and writes the files that the graft takes from the other commit and those that the checkout
// replaced. It trusts nothing that earlier jobs could write.
void graft_tests(const source::Tree& other, const std::set<std::string>& unwanted, sandbox::Sandbox& sandbox,
                 const base::Deadline& deadline);
void add_graft_files(const ecosystems::TestGraft& graft, const source::Tree& other,
                     ecosystems::CheckoutChanges& changes, sandbox::Layout& layout);

}  // namespace proofgate::runner
