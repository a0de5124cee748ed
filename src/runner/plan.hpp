#pragma once

#include "evidence/projects.hpp"
#include "evidence/reason.hpp"
#include "runner/discovery.hpp"

namespace proofgate::runner {

// The folder that a caller picked holds no project.
class NoSuchProject : public evidence::Inconclusive {
 public:
  using Inconclusive::Inconclusive;
};

// Which projects of a commit a run takes: the recipe's, else those at the top, else the top-most ones.
class Plan {
 public:
  // `picked` narrows that to one folder. With `tests_from`, the recipe is that commit's, but for its build commands
  // unless it `takes_build`.
  // Throws evidence::Inconclusive. It keeps using the catalog and the tree.
  Plan(const Catalog& catalog, const source::Tree& tree, const std::optional<std::string>& picked,
       const source::Tree* tests_from = nullptr, bool takes_build = false);

  const Recipe& recipe() const { return recipe_; }
  const std::vector<KnownProject>& to_run() const { return to_run_; }
  evidence::Skill skill() const;
  // Those to run, as PENDING, then the others.
  std::vector<evidence::SignedProject> projects() const;
  // Whether the skill's name says it all, so that a report need not list the projects.
  bool is_lone_project() const { return is_plain() && not_run_.empty() && !to_run_.front().commands.has_command(); }

  // One for each of to_run(). Throws evidence::Inconclusive when the commit cannot be verified.
  std::vector<std::unique_ptr<ecosystems::Project>> open() const;

 private:
  bool is_plain() const;
  [[noreturn]] void throw_nothing_to_run() const;

  const Catalog& catalog_;
  const source::Tree& tree_;
  bool borrows_tests_;
  Recipe recipe_;
  std::vector<KnownProject> to_run_;
  std::vector<evidence::SignedProject> not_run_;
};

[[noreturn]] void throw_no_scripts();

}  // namespace proofgate::runner
