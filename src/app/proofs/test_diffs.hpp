#pragma once

#include "proof/run_results.hpp"
#include "source/tree.hpp"

namespace proofgate::app {

// What the change did to the first few of those files, printable and redacted.
std::vector<proof::FileDiff> diffs_of(const proof::Files& paths, const source::Tree& base, const source::Tree& change,
                                      const base::Cache& cache, const base::Deadline& deadline);

}  // namespace proofgate::app
