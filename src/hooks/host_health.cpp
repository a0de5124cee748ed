#include "hooks/host_health.hpp"

#include <fmt/ranges.h>

#include "app/gating/policy.hpp"
#include "hooks/last_fired.hpp"
#include "hooks/setup/entries.hpp"
#include "hooks/setup/hook_switches.hpp"
#include "hooks/setup/settings_file.hpp"

namespace proofgate::hooks {
namespace {

Document host_document(const HostFile& file) {
  try {
    return {*file.syntax, SettingsFile(file.path).text()};
  } catch (const std::runtime_error& failure) {
    throw base::Error(fmt::format("{}: {}", file.path.string(), failure.what()));
  }
}

// Nothing for a host that was never set up.
std::optional<app::Diagnosis> diagnose_host(const app::Application& application, const HostLayout& host) {
  const Launch launch(application.configuration().gate.judges,
                      app::Policy::read_what_holds(application.home(), "/").turn_wait);
  const Document hooks = host_document(*host.hook_file);
  Document servers = host_document(host.server_files.front());
  if (own_hook_entries(hooks, host, launch).empty() && !has_server_entry(servers, host)) return std::nullopt;

  Document wanted = hooks;
  add_hook_entries(wanted, host, launch);
  add_server_entry(servers, host, launch);
  std::vector<std::string> facts;
  std::vector<std::string> remedies = hooks_switched_off(host, hooks, launch);
  if (!remedies.empty()) facts.emplace_back("hooks are switched off");
  if (wanted.changes().empty() && servers.changes().empty()) {
    facts.emplace_back("the entries are current");
  } else {
    facts.emplace_back(own_hook_entries(hooks, host, launch).empty() ? "the hook is missing"
                                                                     : "the entries are out of date");
    remedies.push_back(fmt::format("Run `proofgate setup {}`.", host.name));
  }
  if (awaits_trust(host, hooks, launch)) {
    facts.emplace_back("the hook is not trusted, so it is skipped");
    remedies.emplace_back("Start Codex, and trust each of the hook's entries with /hooks.");
  }
  const auto fired = last_fired(application.home(), host.name);
  facts.push_back(fired ? "the hook last fired at " + base::format_time(*fired) : "the hook has never fired");
  if (!fired && remedies.empty()) remedies.push_back(host.next_step + " Then send a prompt, and look again.");
  return app::Diagnosis{host.name, remedies.empty() ? app::Health::ok : app::Health::warning,
                        fmt::to_string(fmt::join(facts, "; ")), fmt::to_string(fmt::join(remedies, "\n"))};
}

}  // namespace

std::vector<app::Diagnosis> diagnose_hosts(const app::Application& application) {
  std::vector<app::Diagnosis> found;
  if (!base::variable("HOME")) return found;
  for (const std::string& name : setup_hosts()) {
    try {
      const HostLayout host = host_layout(name);
      if (!host.hook_file) continue;
      if (auto diagnosis = diagnose_host(application, host)) found.push_back(std::move(*diagnosis));
    } catch (const base::Error& failure) {
      found.push_back({name, app::Health::warning, failure.what(), "Mend that file, and look again."});
    }
  }
  if (found.empty())
    found.push_back({"agent hosts", app::Health::ok, "none is set up; `proofgate setup HOST` adds one"});
  return found;
}

}  // namespace proofgate::hooks
