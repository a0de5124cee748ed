#include "ecosystems/python/output_reader.hpp"

#include "base/glob.hpp"
#include "base/text.hpp"
#include "ecosystems/output_reader.hpp"
#include "ecosystems/tree_paths.hpp"

namespace proofgate::ecosystems::python {
namespace {

using evidence::FindingCode;

class PythonLineReader {
 public:
  PythonLineReader(const source::Tree& tree, evidence::Observations& observations)
      : tree_(tree), observations_(observations) {}

  void operator()(std::string_view line) {
    static const RE2 no_module(R"(ModuleNotFoundError: No module named '(\w+)')");
    static const RE2 no_plugin(R"(pytest.*: error: unrecognized arguments: (-[\w-]+))");
    static const RE2 no_program(R"(command '(\S+)' failed: No such file|fatal error: (\S+\.h): No such file)");
    static const RE2 no_path(R"(Error: .*['"]/work/([^'"]+)['"])");
    std::string name;
    if (line.contains("No module") && RE2::PartialMatch(line, no_module, &name) && !is_own_module(name))
      observations_.note(FindingCode::module_missing, name);
    if (line.contains("unrecognized") && RE2::PartialMatch(line, no_plugin, &name))
      observations_.note(FindingCode::module_missing, "the pytest plugin for " + name);
    if (std::string header; line.contains("No such file") && RE2::PartialMatch(line, no_program, &name, &header))
      observations_.note(FindingCode::program_missing, name + header);
    if ((line.contains("not exist") || line.contains("No such file")) && RE2::PartialMatch(line, no_path, &name) &&
        is_ignored(name))
      observations_.note(FindingCode::module_missing, name + ", which git ignores");
  }

 private:
  // By the plain patterns of the .gitignore files above it. Such a file is a build's to make, or the developer's own.
  bool is_ignored(const std::string& path) {
    if (!looked_up_.insert(path).second || looked_up_.size() > 10) return false;
    for (const std::string& folder : folders_up_from(folder_of(path))) {
      const std::string patterns = tree_.top().read(path_below(folder, ".gitignore")).value_or("");
      for (const std::string_view pattern : base::lines(patterns)) {
        if (base::Glob(entry_glob(pattern)).matches(source::relative_to(path, folder))) return true;
      }
    }
    return false;
  }

  bool is_own_module(const std::string& name) const {
    return std::ranges::any_of(std::array{name, "src/" + name}, [&](const std::string& path) {
      return tree_.contains(path + ".py") || tree_.contains(path + "/__init__.py");
    });
  }

  const source::Tree& tree_;
  evidence::Observations& observations_;
  std::set<std::string> looked_up_;
};

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(const source::Tree& tree, evidence::Observations& observations) {
  return ecosystems::make_output_reader(observations, PythonLineReader(tree, observations));
}

}  // namespace proofgate::ecosystems::python
