#include "hooks/setup/setup_plan.hpp"

#include "app/gating/policy.hpp"
#include "app/settings/configuration.hpp"
#include "hooks/setup/entries.hpp"
#include "hooks/setup/hook_switches.hpp"
#include "hooks/setup/judge_entry.hpp"

namespace proofgate::hooks {

SetupPlan::SetupPlan(const SetupRequest& request, const app::Home& home) {
  const HostLayout host = host_layout(request.host);
  const bool is_elsewhere = request.ssh_destination || request.through_wsl || host.server_files.empty();
  if (request.ssh_destination && request.through_wsl) throw base::UsageError("Give --ssh or --wsl, not both.");
  if (request.remove && is_elsewhere)
    throw base::UsageError("That host's settings are on another system. Delete the entry \"proofgate\" there.");
  std::vector<gate::Judge> judges;
  if (!request.remove || request.judge) judges = app::Configuration::read(home.configuration_file).gate.judges;
  if (request.judge) choose_judge(home, *request.judge, judges);
  if (request.remove) {
    remove_from(host);
    return;
  }
  if (is_elsewhere) {
    describe_entry(host, request);
  } else {
    add_to(host, Launch(judges, app::Policy::read_what_holds(home, "/").turn_wait));
  }
  if (judges.empty() && !request.judge)
    notes_.emplace_back("There is no judge, so you are asked about all that code cannot settle. --judge adds one.");
  require_receipts(home);
}

void SetupPlan::edit(const HostFile& file, const std::function<void(Document&)>& change) {
  try {
    auto found = std::ranges::find(edits_, file.path, &Edit::path);
    if (found == edits_.end()) {
      const SettingsFile read(file.path);
      found = edits_.insert(found, {file.path, read, Document(*file.syntax, read.text())});
    }
    change(found->document);
    if (!found->document.changes().empty()) found->file.check_writable();
  } catch (const std::runtime_error& failure) {
    throw base::UsageError(fmt::format("{}: {}.\nNo file was changed. Mend this one, and run the command again.",
                                       file.path.string(), failure.what()));
  }
}

void SetupPlan::choose_judge(const app::Home& home, const std::string& choice, std::vector<gate::Judge>& judges) {
  const std::optional<gate::Judge> chosen = chosen_judge(choice);
  edit({home.configuration_file, &k_toml}, [&](Document& configuration) { set_agent_judge(configuration, chosen); });
  set_agent_judge(judges, chosen);
  if (chosen) notes_.push_back(judge_terms(*chosen) + " `proofgate doctor` tries it.");
}

void SetupPlan::add_to(const HostLayout& host, const Launch& launch) {
  if (host.hook_file) {
    edit(*host.hook_file, [&](Document& settings) {
      add_hook_entries(settings, host, launch);
      std::ranges::move(hooks_switched_off(host, settings, launch), std::back_inserter(notes_));
    });
  }
  for (const HostFile& file : host.server_files)
    edit(file, [&](Document& settings) { add_server_entry(settings, host, launch); });
  notes_.push_back(host.next_step);
}

void SetupPlan::remove_from(const HostLayout& host) {
  if (host.hook_file) edit(*host.hook_file, [&](Document& settings) { remove_hook_entries(settings, host, Launch()); });
  for (const HostFile& file : host.server_files)
    edit(file, [&](Document& settings) { remove_server_entry(settings, host, file); });
  notes_.emplace_back("Restart the host. Proofgate's policy, keys and receipts are kept.");
}

void SetupPlan::describe_entry(const HostLayout& host, const SetupRequest& request) {
  const Launch launch;
  const bool in_wsl = request.through_wsl || (!request.ssh_destination && base::variable("WSL_DISTRO_NAME"));
  Document settings(host.server_files.empty() ? k_json : *host.server_files.front().syntax, "");
  add_server_command(settings, host,
                     in_wsl ? launch.server_in_wsl()
                            : launch.server_over_ssh(request.ssh_destination.value_or(own_ssh_destination())));
  entry_ = settings.text();
  notes_.emplace_back("Add that entry to the host's MCP servers, and restart the host.");
  if (host.server_files.empty()) notes_.push_back(host.next_step);
  if (!in_wsl) notes_.emplace_back("From there, ssh must log in here without asking anything: use a key.");
  notes_.emplace_back("There is no hook this way, so the gate only advises. Paths are those of this machine.");
}

void SetupPlan::require_receipts(const app::Home& home) {
  const fs::path path = home.policy_file();
  edit({path, &k_toml}, [&](Document& policy) {
    const KeyPath setting{"shipping", "require_receipts"};
    if (policy.at(setting).is_null()) policy.set(setting, true);
    if (policy.at(setting) == false)
      notes_.push_back(fmt::format("Only the hook requires receipts: {} says require_receipts = false, and is left so.",
                                   path.string()));
  });
}

void SetupPlan::carry_out() const {
  for (const Edit& planned : edits_) {
    if (!planned.document.changes().empty()) planned.file.write(planned.document.text());
  }
}

}  // namespace proofgate::hooks
