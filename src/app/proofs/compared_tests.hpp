#pragma once

#include <mutex>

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

// The same request may work in a moment.
class Busy : public base::Error {
 public:
  using Error::Error;
};

// All tests of a proof, each with its result on every side that ran it. Those that differ come first.
// A large table is slow to make and anyone may ask for it, so one is made at a time, and the last is kept.
class ComparedTests {
 public:
  explicit ComparedTests(store::RunStore& runs) : runs_(runs) {}

  // Runs that the caller may not read are left out, and counted. Throws Busy.
  Json page(const proof::Proof& proof, const Caller& caller, const ComparedTestsQuery& query);
  void forget();

 private:
  struct Row {
    std::string searched_text;
    std::string json;
  };

  std::vector<Row> rows_of(const std::vector<proof::RunUsed>& shown) const;

  store::RunStore& runs_;
  std::timed_mutex mutex_;
  // The runs that the rows are made of, as JSON.
  Json source_;
  std::vector<Row> rows_;
};

}  // namespace proofgate::app
