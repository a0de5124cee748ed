#include "ecosystems/python/python.hpp"

#include "ecosystems/python/discovery.hpp"
#include "ecosystems/python/packages/toolchain.hpp"
#include "ecosystems/python/publishing.hpp"
#include "ecosystems/python/python_project.hpp"
#include "ecosystems/python/skill.hpp"
#include "ecosystems/python/suite.hpp"
#include "ecosystems/python/tasks.hpp"

namespace proofgate::ecosystems::python {
namespace {

class Python final : public Ecosystem {
 public:
  std::string name() const override { return skill().file.skill.name; }
  const SkillFile& skill_file() const override { return skill().file; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_projects(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return read_python_project(std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return read_python_test_suite(tree, commands);
  }

  std::optional<std::vector<std::string>> packed_files(const source::WorkingTree& tree,
                                                       const fs::path& folder) const override {
    return packed_untracked_files(tree, folder);
  }

  std::vector<std::string> never_shipped() const override { return never_packed(); }

  void add_task_readers(shell::Surroundings& surroundings) const override { surroundings.python_task = task_scripts; }

  std::vector<std::string> package_names(const fs::path& folder) const override { return names_of_package(folder); }

  std::vector<Diagnosis> diagnose(const supply::Context& context) const override {
    return diagnose_toolchains(context);
  }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const Python instance;
  return instance;
}

}  // namespace proofgate::ecosystems::python
