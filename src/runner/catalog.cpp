#include "runner/catalog.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::runner {

using ecosystems::Ecosystem;
using ecosystems::SkillFile;
using evidence::Skill;

const Ecosystem& Catalog::for_commands() const { return **std::ranges::find_if(all_, &Ecosystem::needs_commands); }

std::vector<const SkillFile*> Catalog::skill_files() const {
  std::vector<const SkillFile*> files;
  for (const Ecosystem* ecosystem : all_) std::ranges::copy(ecosystem->skill_files(), std::back_inserter(files));
  return files;
}

Skill Catalog::borrowing(const Skill& ordinary) const {
  for (const SkillFile* file : skill_files()) {
    if (file->skill == ordinary && file->tests_from_hash) return {*file->tests_from_hash, ordinary.name};
  }
  return {base::sha256_hex("tests from another commit, " + ordinary.hash), ordinary.name};
}

Skill Catalog::current(const Skill& skill) const {
  for (const SkillFile* file : skill_files()) {
    if (file->skill.name != skill.name) continue;
    if (base::contains(file->released_hashes, skill.hash)) return file->skill;
    if (base::contains(file->released_tests_from_hashes, skill.hash)) return borrowing(file->skill);
  }
  return skill;
}

bool Catalog::may_serve(const Skill& skill) const {
  const auto is_its = [&, wanted = current(skill)](const SkillFile* file) {
    return wanted == file->skill || wanted == borrowing(file->skill);
  };
  return skill.name == k_projects_skill_name || std::ranges::any_of(skill_files(), is_its);
}

}  // namespace proofgate::runner
