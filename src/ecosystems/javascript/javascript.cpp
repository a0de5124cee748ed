#include "ecosystems/javascript/javascript.hpp"

#include <fmt/ranges.h>

#include "ecosystems/javascript/discovery.hpp"
#include "ecosystems/javascript/node_project.hpp"
#include "ecosystems/javascript/packed_files.hpp"
#include "ecosystems/javascript/runtime/node_runtime.hpp"
#include "ecosystems/javascript/skill.hpp"
#include "ecosystems/javascript/tasks.hpp"
#include "ecosystems/javascript/tests/suite.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

Diagnosis diagnose_node(const supply::Context& context) {
  std::vector<std::string> versions;
  for (const NodeRuntime& node : present_nodes(context)) versions.push_back(node.version.text());
  const bool has_conda = base::find_program("micromamba") || base::find_program("conda");
  return {"node", Health::ok,
          fmt::format("{}; others come from {}",
                      versions.empty() ? "none installed" : fmt::format("{} installed", fmt::join(versions, ", ")),
                      has_conda ? "conda-forge" : "the official distribution")};
}

Diagnosis diagnose_addon_tools() {
  std::vector<std::string> missing;
  std::ranges::copy_if(k_addon_tools, std::back_inserter(missing),
                       [](const char* tool) { return !base::find_program(tool, sandbox::k_system_path); });
  if (missing.empty()) return {"build tools", Health::ok, fmt::format("{}", fmt::join(k_addon_tools, ", "))};
  return {"build tools", Health::warning, "native addons cannot be built",
          fmt::format("sudo apt-get install {}", fmt::join(missing, " "))};
}

class JavaScript final : public Ecosystem {
 public:
  std::string name() const override { return k_ecosystem_name; }

  const SkillFile& skill_file() const override {
    static const SkillFile file{
        .skill = {skill().hash, evidence::k_first_skill_name},
        .tests_from_hash = skill().tests_from_hash,
        .released_hashes = {"2f0d96f65ba00952f099dd9ee5cffbc976a89e8401826bbbc70619840efe0238"},
        .released_tests_from_hashes = {"c4045ee0fda0c7aef3b542b76077b8829fdbddd172d3a855ec49831a5cb8766b",
                                       "5d683c90f69d0f62bcb3981d68fa0e6f3279653de6dfaa985da980c1d44ffa29"}};
    return file;
  }

  std::vector<const SkillFile*> skill_files() const override { return {&skill_file(), &later_skill_file()}; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_projects(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return read_node_project(std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return read_node_test_suite(tree, commands);
  }

  std::optional<std::vector<std::string>> packed_files(const source::WorkingTree& tree,
                                                       const fs::path& folder) const override {
    if (!exists(folder / "package.json")) return std::nullopt;
    return packed_untracked_files(tree, folder);
  }

  std::vector<std::string> never_shipped() const override { return never_packed(); }

  void add_task_readers(shell::Surroundings& surroundings) const override { read_package_scripts(surroundings); }

  std::vector<std::string> package_names(const fs::path& folder) const override { return names_of_package(folder); }

  std::vector<Diagnosis> diagnose(const supply::Context& context) const override {
    return {diagnose_node(context), diagnose_addon_tools()};
  }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const JavaScript instance;
  return instance;
}

}  // namespace proofgate::ecosystems::javascript
