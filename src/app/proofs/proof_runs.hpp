#pragma once

#include "app/application.hpp"
#include "app/proofs/inputs.hpp"
#include "proof/judge.hpp"

namespace proofgate::app {

// All of a run's stored results, one line for each test.
std::string test_listing_of(store::RunStore& runs, const std::string& id);

// How a proof comes by a run that nobody has made yet.
class RunMaker {
 public:
  virtual ~RunMaker() = default;

  // Returns it when it has ended. `use` has no id yet. `key` is the same whenever this proof asks for this run.
  virtual store::Run make(const store::RunRequest& request, const proof::RunUsed& use, const std::string& key) = 0;
  // For each run that has given its results, whoever made it.
  virtual void on_use(const proof::RunUsed& use) = 0;
};

// What the projects of one proof share.
struct ProofWork {
  Application& application;
  const store::StoredProof& order;
  source::Repository& repository;
  const source::Tree& base;
  const source::Tree& change;
  RunMaker& maker;
  const base::Deadline& deadline;
  std::vector<proof::RunUsed>& used;
};

// The runs of one project for the judge. It reuses each whose receipt is trusted, and has the same inputs, skill and
// runtime.
class ProofRuns {
 public:
  ProofRuns(const ProofWork& work, std::optional<std::string> project, Inputs inputs)
      : work_(work), project_(std::move(project)), inputs_(std::move(inputs)) {}

  proof::RunResults get(const proof::RunWanted& wanted);
  // Whether any run so far came to a test command.
  bool has_met_tests() const { return has_met_tests_; }

 private:
  struct Checked {
    store::Run run;
    std::string receipt_hash;
    proof::RunResults results;
  };

  store::RunRequest request_for(const proof::RunWanted& wanted, const runner::Plan& plan, const source::Tree& code,
                                const source::Tree* tests);
  std::vector<store::RunSummary> candidates_for(const store::RunRequest& request, const source::Tree& code) const;
  std::optional<Checked> find_reusable(const store::RunRequest& request, const runner::Plan& plan,
                                       const source::Tree& code);
  // This project's part of a PASS of all the base's projects, where their results can be told apart.
  std::optional<Checked> find_within_whole_base() const;
  // Nothing unless its receipt's signature holds, and signs the stored results.
  std::optional<Checked> checked(store::Run run) const;
  // Empty for a commit that cannot be read any more.
  const std::string& inputs_of(const std::string& commit);

  const ProofWork& work_;
  std::optional<std::string> project_;
  Inputs inputs_;
  std::map<std::string, std::string> inputs_by_commit_;
  // By all that decides a run.
  std::map<std::string, proof::RunResults> first_results_;
  std::map<std::string, int> uses_;
  std::map<std::string, std::int64_t> tests_to_pass_;
  bool has_met_tests_ = false;
};

}  // namespace proofgate::app
