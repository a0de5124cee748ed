#pragma once

#include "ecosystems/ecosystem.hpp"

namespace proofgate::runner {

// The skill of every run but that of one ecosystem's lone project at the top.
constexpr const char* k_projects_skill_name = "projects";

// The ecosystems that there are. One of them runs a recipe's commands where no other can.
class Catalog {
 public:
  explicit Catalog(std::vector<const ecosystems::Ecosystem*> all) : all_(std::move(all)) {}

  const std::vector<const ecosystems::Ecosystem*>& all() const { return all_; }
  const ecosystems::Ecosystem& for_commands() const;

  // The skill that a run has in place of this one when it takes another commit's tests.
  evidence::Skill borrowing(const evidence::Skill& ordinary) const;
  // Today's edition of a skill that a release signed, and any other as it is.
  evidence::Skill current(const evidence::Skill& skill) const;
  // False for a skill that no commit has here.
  bool may_serve(const evidence::Skill& skill) const;

 private:
  std::vector<const ecosystems::SkillFile*> skill_files() const;

  std::vector<const ecosystems::Ecosystem*> all_;
};

}  // namespace proofgate::runner
