#pragma once

#include "runner/project.hpp"

namespace proofgate::runner {

// The commit is checked out inside the sandbox, where its links and attributes can reach nothing. The result is a
// git repository with that one commit.
void add_checkout_files(const CheckoutChanges& changes, sandbox::Layout& layout);
void check_out(const source::Tree& tree, sandbox::Sandbox& sandbox, const base::Deadline& deadline);

}  // namespace proofgate::runner
