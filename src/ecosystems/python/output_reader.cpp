#include "ecosystems/python/output_reader.hpp"

#include <re2/re2.h>

#include "ecosystems/output_reader.hpp"

namespace proofgate::ecosystems::python {
namespace {

using evidence::FindingCode;

class PythonOutputReader final : public OutputReader {
 public:
  PythonOutputReader(const source::Tree& tree, evidence::Observations& observations)
      : tree_(tree), observations_(observations) {}

  void read_line(std::string_view line) override {
    static const RE2 no_module(R"(ModuleNotFoundError: No module named '(\w+)')");
    static const RE2 no_plugin(R"(pytest.*: error: unrecognized arguments: (-[\w-]+))");
    static const RE2 no_program(R"(command '(\S+)' failed: No such file|fatal error: (\S+\.h): No such file)");
    general_->read_line(line);
    line = line.substr(0, 1000);
    std::string name;
    if (line.contains("No module") && RE2::PartialMatch(line, no_module, &name) && !is_own_module(name))
      observations_.note(FindingCode::module_missing, name);
    if (line.contains("unrecognized") && RE2::PartialMatch(line, no_plugin, &name))
      observations_.note(FindingCode::module_missing, "the pytest plugin for " + name);
    if (std::string header; line.contains("No such file") && RE2::PartialMatch(line, no_program, &name, &header))
      observations_.note(FindingCode::program_missing, name + header);
  }

 private:
  bool is_own_module(const std::string& name) const {
    return std::ranges::any_of(std::array{name, "src/" + name}, [&](const std::string& path) {
      return tree_.contains(path + ".py") || tree_.contains(path + "/__init__.py");
    });
  }

  const source::Tree& tree_;
  evidence::Observations& observations_;
  std::unique_ptr<OutputReader> general_ = ecosystems::make_output_reader(observations_);
};

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(const source::Tree& tree, evidence::Observations& observations) {
  return std::make_unique<PythonOutputReader>(tree, observations);
}

}  // namespace proofgate::ecosystems::python
