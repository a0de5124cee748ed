#include "app/doctor.hpp"

#include "base/text.hpp"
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
  const runner::Host& host = application.host();
  if (!examine("sandbox", sandbox::isolation_remedy(), [&] { return diagnose_isolation(host, deadline); }))
    return found;
  for (const ecosystems::Ecosystem* ecosystem : host.catalog.all()) {
    try {
      std::ranges::move(ecosystem->diagnose({host.cache, host.limits, host.secrets, deadline}),
                        std::back_inserter(found));
    } catch (const std::exception& failure) {
      found.push_back({ecosystem->name(), Health::broken, failure.what()});
    }
  }
  return found;
}

}  // namespace proofgate::app
