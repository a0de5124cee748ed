#include "ecosystems/go/go.hpp"

#include "ecosystems/go/go_project.hpp"
#include "ecosystems/go/skill.hpp"
#include "ecosystems/go/suite.hpp"
#include "ecosystems/go/toolchain.hpp"

namespace proofgate::ecosystems::go {
namespace {

class Go final : public Ecosystem {
 public:
  std::string name() const override { return skill().file.skill.name; }
  const SkillFile& skill_file() const override { return skill().file; }

  std::vector<Found> discover(const source::Tree& tree) const override { return discover_projects(tree); }

  std::unique_ptr<Project> open(source::Tree tree, const Commands& commands) const override {
    return read_go_project(std::move(tree), commands);
  }

  evidence::TestSuite test_suite(const source::Tree& tree, const Commands& commands) const override {
    return read_go_test_suite(tree, commands);
  }

  // A module's version is its tag, which the guard knows from git.
  std::vector<std::string> package_names(const fs::path& folder) const override {
    static const RE2 last_name(R"(([^/]+)(?:/v\d+)?$)");
    try {
      const std::string module = read_mod_file(base::read_file_if_present(folder / "go.mod").value_or("")).module;
      std::string name;
      return RE2::PartialMatch(module, last_name, &name) ? std::vector{module, name} : std::vector<std::string>();
    } catch (const base::Error&) {
      return {};
    }
  }

  std::vector<Diagnosis> diagnose(const supply::Context& context) const override { return diagnose_toolchain(context); }
};

}  // namespace

const Ecosystem& ecosystem() {
  static const Go instance;
  return instance;
}

}  // namespace proofgate::ecosystems::go
