#pragma once

#include "app/access.hpp"
#include "proof/proof.hpp"
#include "store/run_store.hpp"

namespace proofgate::app {

struct ComparedTestsQuery {
  // A part of a name or a file, in any letter case.
  std::string search;
  std::size_t offset = 0;
  std::size_t limit = 20;
};

// One page of all tests, each with its result on every side that ran it. Those that differ come first. Runs that the
// caller may not read are left out, and counted.
Json compared_tests_json(const proof::Proof& proof, store::RunStore& runs, const Caller& caller,
                         const ComparedTestsQuery& query);

}  // namespace proofgate::app
