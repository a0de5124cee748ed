#include "runner/catalog.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::runner {

using ecosystems::Ecosystem;
using evidence::Skill;

const Ecosystem& Catalog::for_commands() const { return **std::ranges::find_if(all_, &Ecosystem::needs_commands); }

Skill Catalog::borrowing(const Skill& ordinary) const {
  for (const Ecosystem* ecosystem : all_) {
    const ecosystems::SkillFile& file = ecosystem->skill_file();
    if (file.skill == ordinary && file.tests_from_hash) return {*file.tests_from_hash, ordinary.name};
  }
  return {base::sha256_hex("tests from another commit, " + ordinary.hash), ordinary.name};
}

Skill Catalog::current(const Skill& skill) const {
  for (const Ecosystem* ecosystem : all_) {
    const ecosystems::SkillFile& file = ecosystem->skill_file();
    if (file.skill.name != skill.name) continue;
    if (base::contains(file.released_hashes, skill.hash)) return file.skill;
    if (base::contains(file.released_tests_from_hashes, skill.hash)) return borrowing(file.skill);
  }
  return skill;
}

bool Catalog::may_serve(const Skill& skill) const {
  const auto is_its = [&, wanted = current(skill)](const Ecosystem* ecosystem) {
    const Skill& own = ecosystem->skill_file().skill;
    return wanted == own || wanted == borrowing(own);
  };
  return skill.name == k_projects_skill_name || std::ranges::any_of(all_, is_its);
}

}  // namespace proofgate::runner
