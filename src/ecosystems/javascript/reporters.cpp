#include "ecosystems/javascript/reporters.hpp"

#include <re2/re2.h>

namespace proofgate::embedded {
extern const std::string_view reporter_ava, reporter_jest, reporter_jest_sequencer, reporter_mocha, reporter_node_test,
    reporter_playwright, reporter_preload, reporter_report, reporter_tap, reporter_tape, reporter_vitest, reporting_bun,
    reporting_node;
}

namespace proofgate::ecosystems::javascript {
namespace {

// Coverage tools and transpilers leave alone what is below a node_modules.
constexpr std::string_view k_reporters_folder = "/proofgate/reporters/node_modules/proofgate";

}  // namespace

void add_reporters(const Toolchain& toolchain, sandbox::Layout& layout) {
  const std::map<std::string_view, std::string_view> files{
      {"ava.cjs", embedded::reporter_ava},
      {"jest.cjs", embedded::reporter_jest},
      {"jest_sequencer.cjs", embedded::reporter_jest_sequencer},
      {"mocha.cjs", embedded::reporter_mocha},
      {"node_test.cjs", embedded::reporter_node_test},
      {"playwright.cjs", embedded::reporter_playwright},
      {"preload.cjs", embedded::reporter_preload},
      {"report.cjs", embedded::reporter_report},
      {"tap.cjs", embedded::reporter_tap},
      {"tape.cjs", embedded::reporter_tape},
      {"vitest.cjs", embedded::reporter_vitest},
  };
  for (const auto& [name, content] : files) layout.files[fmt::format("{}/{}", k_reporters_folder, name)] = content;
  // Without it the scripts run as they are, and their output is read.
  if (!fs::exists("/bin/bash")) return;
  std::string node(embedded::reporting_node);
  RE2::Replace(&node, "@PRELOAD@", fmt::format("{}/preload.cjs", k_reporters_folder));
  RE2::Replace(&node, "@NODE@", fmt::format("{}/node", Toolchain::k_programs_folder));
  layout.files[fmt::format("{}/bin/node", k_reporters_folder)] = std::move(node);
  constexpr Version k_first_bun_with_junit{1, 1, 37};
  if (toolchain.manager().kind != ManagerKind::bun ||
      Version::parse(toolchain.manager_version()) < k_first_bun_with_junit)
    return;
  std::string bun(embedded::reporting_bun);
  RE2::Replace(&bun, "@BUN@", Toolchain::k_bun_program);
  layout.files[fmt::format("{}/bin/bun", k_reporters_folder)] = std::move(bun);
}

std::vector<Script> with_reporters(std::vector<Script> test_scripts, const std::optional<evidence::Trial>& trial) {
  for (Script& script : test_scripts) {
    base::Environment& environment = script.job.environment;
    environment["PATH"] = fmt::format("{}/bin:{}", k_reporters_folder, environment["PATH"]);
    environment["PROOFGATE_WORK"] = sandbox::k_work_folder;
    if (trial) environment["PROOFGATE_TRIAL"] = base::dump_json(trial->files);
  }
  return test_scripts;
}

}  // namespace proofgate::ecosystems::javascript
