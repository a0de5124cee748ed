#include "ecosystems/rust/rust.hpp"

#include "ecosystems/rust/cargo_project.hpp"
#include "ecosystems/rust/publishing.hpp"
#include "ecosystems/rust/skill.hpp"
#include "ecosystems/rust/tests/suite.hpp"
#include "ecosystems/rust/toolchain.hpp"

namespace proofgate::ecosystems::rust {
namespace {

class Rust final : public Ecosystem {
 public:
  std::string name() const override { return skill().file.skill.name; }
  const SkillFile& skill_file() const override { return skill().file; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_workspaces(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return open_cargo_project(*this, std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return read_cargo_tests(tree, commands).suite;
  }

  std::optional<std::vector<std::string>> packed_files(const source::WorkingTree& tree,
                                                       const fs::path& folder) const override {
    if (names_of_crate(folder).empty()) return std::nullopt;
    return crate_untracked_files(tree, folder);
  }

  std::vector<std::string> never_shipped() const override { return {"**/target/debug/", "*.rs.bk"}; }

  void add_task_readers(shell::Surroundings& surroundings) const override { read_cargo_tasks(surroundings); }

  std::vector<std::string> package_names(const fs::path& folder) const override { return names_of_crate(folder); }

  std::vector<Diagnosis> diagnose(const supply::Context& context) const override {
    return diagnose_toolchains(context);
  }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const Rust instance;
  return instance;
}

}  // namespace proofgate::ecosystems::rust
