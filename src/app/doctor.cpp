#include "app/doctor.hpp"

#include "base/process.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/runtime/node_runtime.hpp"
#include "sandbox/diagnosis.hpp"

namespace proofgate::app {
namespace {

Diagnosis diagnose_isolation(const runner::Host& host, const base::Deadline& deadline) {
  // An overlay is the last thing that a kernel may refuse.
  const base::Cache::Draft layer(host.cache);
  sandbox::Sandbox sandbox({.work = sandbox::WorkFolder::overlay, .work_source = layer.path()}, host.limits);
  const auto git = run_captured(sandbox, {{"/usr/bin/env", "git", "--version"}}, deadline);
  if (git.exit_code != 0) return {"", Health::broken, git.output, "Install git under /usr: sudo apt-get install git"};
  if (sandbox.has_cgroup()) return {"", Health::ok, sandbox.describe_limits()};
  return {"", Health::warning, sandbox.describe_limits(),
          "Start Proofgate in a cgroup of its own: systemd-run --user --scope -p Delegate=yes proofgate ..."};
}

Diagnosis diagnose_node(const runner::Host& host, const base::Deadline& deadline) {
  std::vector<std::string> versions;
  for (const auto& node : ecosystems::javascript::installed_nodes({host.cache, host.limits, host.secrets, deadline})) {
    versions.push_back(node.version.text());
  }
  const bool has_conda = base::find_program("micromamba") || base::find_program("conda");
  return {"", Health::ok,
          fmt::format("{}; others come from {}",
                      versions.empty() ? "none installed" : fmt::format("{} installed", fmt::join(versions, ", ")),
                      has_conda ? "conda-forge" : "the official distribution")};
}

Diagnosis diagnose_build_tools() {
  std::vector<std::string> missing;
  std::ranges::copy_if(ecosystems::javascript::k_addon_tools, std::back_inserter(missing),
                       [](const char* tool) { return !base::find_program(tool, sandbox::k_system_path); });
  if (missing.empty())
    return {"", Health::ok, fmt::format("{}", fmt::join(ecosystems::javascript::k_addon_tools, ", "))};
  return {"", Health::warning, "native addons cannot be built",
          fmt::format("sudo apt-get install {}", fmt::join(missing, " "))};
}

}  // namespace

std::vector<Diagnosis> diagnose(Application& application) {
  const base::Deadline deadline(std::chrono::minutes(1));
  std::vector<Diagnosis> found;
  const auto examine = [&](const char* name, const std::string& remedy, const std::function<Diagnosis()>& attempt) {
    try {
      found.push_back(attempt());
    } catch (const std::exception& failure) {
      found.push_back(
          {"", Health::broken, std::string(base::cut(failure.what(), " `proofgate doctor`").first), remedy});
    }
    found.back().name = name;
    return found.back().health != Health::broken;
  };
  const std::string home_remedy = "Set PROOFGATE_HOME to a folder on a local disk that you can write to.";
  examine(
      "database",
      application.postgres() ? "Set PROOFGATE_DATABASE to the URL of the role that owns the database." : home_remedy,
      [&] { return Diagnosis{"", Health::ok, application.store().location()}; });
  examine("signing key", home_remedy, [&] { return Diagnosis{"", Health::ok, application.keys().active().key_id}; });
  if (examine("sandbox", sandbox::isolation_remedy(),
              [&] { return diagnose_isolation(application.host(), deadline); })) {
    examine("node", "", [&] { return diagnose_node(application.host(), deadline); });
  }
  examine("build tools", "", diagnose_build_tools);
  return found;
}

}  // namespace proofgate::app
