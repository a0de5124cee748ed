#pragma once

#include "ecosystems/project.hpp"
#include "source/working_tree.hpp"

namespace proofgate::shell {
struct Surroundings;
}

namespace proofgate::ecosystems {

struct SkillFile;

// A project that a tree's manifests show.
struct Found {
  // Its language or build system, as it is signed.
  std::string kind;
  std::string folder;
  // Folders with a manifest that belong to it, such as workspaces.
  std::vector<std::string> parts;
  // A Makefile beside another project's manifest serves that project.
  bool yields = false;
  // For a first recipe.
  Commands suggested;
  // Where it is not the ecosystem's usual one.
  const SkillFile* skill = nullptr;
};

struct SkillFile {
  evidence::Skill skill;
  // The hash that a run of another commit's tests has, where it does not follow from the skill's own.
  std::optional<std::string> tests_from_hash;
  // Those two as releases signed them. They stay good for requests and comparisons when the file changes.
  std::vector<std::string> released_hashes;
  std::vector<std::string> released_tests_from_hashes;
};

enum class Health { ok, warning, broken };
constexpr auto enum_names(Health) { return std::array{"ok", "warning", "broken"}; }

struct Diagnosis {
  std::string name;
  Health health;
  std::string detail;
  // Empty when all is well.
  std::string remedy;
};

// All that is particular to one language. It has no state, and is safe on several threads.
class Ecosystem {
 public:
  virtual ~Ecosystem() = default;

  virtual std::string name() const = 0;
  virtual const SkillFile& skill_file() const = 0;
  // The usual one, and any other that a project may have.
  virtual std::vector<const SkillFile*> skill_files() const { return {&skill_file()}; }
  // Whether its projects run only with a recipe's commands.
  virtual bool needs_commands() const { return false; }

  // Of any tree: a manifest that cannot be read is still a project. Folders start where the tree does.
  virtual std::vector<Found> discover(const source::Tree& tree) const = 0;

  // For both, the tree starts in the project's folder, as do the suite's paths. The first throws
  // evidence::Inconclusive for a project that it cannot run, and the second takes any.
  virtual std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const = 0;
  virtual evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const = 0;

  // The untracked files, relative to the folder, that publishing its package would ship. Nothing if it has no package
  // of this ecosystem.
  virtual std::optional<std::vector<std::string>> packed_files(const source::WorkingTree& /*tree*/,
                                                               const fs::path& /*folder*/) const {
    return std::nullopt;
  }
  // Patterns, as in .gitignore, for what its tools keep in a project's folder and never ship.
  virtual std::vector<std::string> never_shipped() const { return {}; }

  // Lets the guard read the tasks that its manifests on disk define.
  virtual void add_task_readers(shell::Surroundings& /*surroundings*/) const {}
  // What users may call its package in the folder, such as its name and its version.
  virtual std::vector<std::string> package_names(const fs::path& /*folder*/) const { return {}; }

  // What this machine has for it.
  virtual std::vector<Diagnosis> diagnose(const supply::Context& /*context*/) const { return {}; }
};

// The folders that hold a file of one of these names, each after those above it. Examples, fixtures, docs and other
// people's code are passed over.
std::vector<std::string> folders_with(const source::Tree& tree, const std::vector<std::string>& names);

}  // namespace proofgate::ecosystems
