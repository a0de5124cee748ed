#include "app/gating/policy.hpp"

#include <fnmatch.h>

#include <cmath>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "config/settings_table.hpp"
#include "gate/transfers.hpp"
#include "source/working_tree.hpp"

namespace proofgate::app {
namespace {

using config::SettingsTable;

constexpr double k_max_cap = 1e9;

std::optional<std::int64_t> read_amount(const SettingsTable& table, std::string_view key) {
  const auto amount = table.number(key, 0, k_max_cap);
  if (!amount) return std::nullopt;
  return std::llround(*amount * gate::k_amount_unit);
}

SpendingCap read_cap(const SettingsTable& table) {
  table.allow_only({"currency", "per_action", "per_day"});
  const auto currency = gate::currency_named(table.text("currency").value_or(""));
  if (!currency) table.fail("currency", R"(must name a currency, such as "USD")");
  SpendingCap cap{*currency, read_amount(table, "per_action"), read_amount(table, "per_day")};
  if (!cap.per_action && !cap.per_day) table.fail("per_action", "or per_day must be given");
  return cap;
}

std::optional<std::vector<std::string>> list_if_given(const SettingsTable& table, std::string_view key) {
  return table.has(key) ? std::optional(table.texts(key)) : std::nullopt;
}

// Protected paths come first, since they hold for harmless calls even if the rest of the file is broken.
void read_policy_file(const SettingsTable& settings, PolicyFile& file) {
  file.protected_paths = settings.table("files").allow_only({"protected"}).texts("protected");
  for (const SettingsTable& table : settings.tables("spending")) file.caps.push_back(read_cap(table));
  file.recipients = list_if_given(settings.table("recipients").allow_only({"allowed"}), "allowed");

  const SettingsTable shipping = settings.table("shipping");
  shipping.allow_only({"require_receipts", "protected_branches", "trusted_keys"});
  file.requires_receipts = shipping.boolean("require_receipts").value_or(false);
  if (shipping.has("protected_branches")) file.protected_branches = shipping.texts("protected_branches");
  file.trusted_keys = list_if_given(shipping, "trusted_keys");

  const SettingsTable commands = settings.table("commands");
  const std::string choice =
      base::ascii_lower(commands.allow_only({"unrecognised"}).text("unrecognised").value_or("pass"));
  if (choice != "pass" && choice != "ask") commands.fail("unrecognised", R"(must be "pass" or "ask")");
  file.asks_unrecognised = choice == "ask";
}

fs::path whole_folder(std::string folder, const SettingsTable& table, std::string_view key) {
  if (folder == "~" || folder.starts_with("~/")) folder.replace(0, 1, base::variable("HOME").value_or(""));
  if (!folder.starts_with('/')) table.fail(key, R"(must be a whole path, such as "~/work/shop")");
  return (fs::weakly_canonical(folder) / "").parent_path();
}

Allowance read_allowance(const SettingsTable& table) {
  table.allow_only({"folder", "commands", "tools"});
  const fs::path folder = whole_folder(table.text("folder").value_or(""), table, "folder");
  if (!table.has("commands") && !table.has("tools")) table.fail("commands", "or tools must be given");
  return {folder, table.texts("commands"), table.texts("tools")};
}

void read_turn_end_policy(const SettingsTable& table, Policy& policy) {
  table.allow_only({"wait_seconds", "off_in"});
  policy.turn_wait = std::chrono::seconds(table.integer("wait_seconds", 0, 3600).value_or(policy.turn_wait.count()));
  for (const std::string& folder : table.texts("off_in"))
    policy.unproved_folders.push_back(whole_folder(folder, table, "off_in"));
}

void read_users_policy(const fs::path& path, Policy& policy) {
  PolicyFile& file = policy.files.emplace_back(path);
  file.protected_branches = {"main", "master", "trunk", "production", "release", "release/*"};
  const SettingsTable own = SettingsTable::read(path);
  const std::string mode = base::ascii_lower(own.text("mode").value_or("enforce"));
  policy.observes = mode == "observe";
  read_policy_file(own, file);
  if (!policy.observes && mode != "enforce") own.fail("mode", R"(must be "enforce" or "observe")");
  own.allow_only({"mandate", "mode", "allow", "turn_end", "spending", "recipients", "shipping", "files", "commands"});
  read_turn_end_policy(own.table("turn_end"), policy);
  policy.mandate = own.text("mandate").value_or("");
  for (const SettingsTable& table : own.tables("allow")) policy.allowances.push_back(read_allowance(table));
}

void read_repository_policy(const fs::path& path, Policy& policy) {
  // A service may be started in a folder that it cannot enter, and then works in no repository.
  if (std::error_code unreachable; !exists(path, unreachable)) return;
  const SettingsTable local = SettingsTable::read(path);
  read_policy_file(local, policy.files.emplace_back(path));
  for (const char* key : {"mandate", "mode", "allow", "turn_end"}) {
    if (local.has(key)) local.fail(key, "is the user's to give, so only their own policy.toml may have it");
  }
  local.allow_only({"projects", "spending", "recipients", "shipping", "files", "commands"});
}

bool is_allowed(const std::vector<Allowance>& allowances, std::vector<std::string> Allowance::* list,
                const fs::path& folder, const std::string& name) {
  return std::ranges::any_of(allowances, [&](const Allowance& each) {
    return base::lies_within(folder, each.folder) &&
           (base::contains(each.*list, name) || matches_any(each.*list, name));
  });
}

}  // namespace

Policy Policy::read_what_holds(const Home& home, const fs::path& folder) {
  Policy policy;
  const auto try_reading = [&](void (*read_file)(const fs::path&, Policy&), const fs::path& path) {
    try {
      read_file(path, policy);
    } catch (const base::Error& fault) {
      if (policy.fault.empty()) policy.fault = fault.what();
    }
  };
  try_reading(read_users_policy, home.policy_file());
  try_reading(read_repository_policy, source::repository_around(folder).value_or(folder) / k_repository_policy_name);
  return policy;
}

Policy Policy::read(const Home& home, const fs::path& folder) {
  Policy policy = read_what_holds(home, folder);
  if (!policy.fault.empty()) throw base::UsageError(policy.fault);
  return policy;
}

bool Policy::allows_command(const fs::path& folder, const std::string& command) const {
  return is_allowed(allowances, &Allowance::commands, folder, command);
}

bool Policy::allows_tool(const fs::path& folder, const std::string& server, const std::string& tool) const {
  return is_allowed(allowances, &Allowance::tools, folder, tool) ||
         is_allowed(allowances, &Allowance::tools, folder, "mcp__" + server + "__" + tool);
}

bool Policy::limits_transfers() const {
  return std::ranges::any_of(files, [](const PolicyFile& file) { return !file.caps.empty() || file.recipients; });
}

bool Policy::requires_receipts() const { return std::ranges::any_of(files, &PolicyFile::requires_receipts); }

bool Policy::asks_unrecognised() const { return std::ranges::any_of(files, &PolicyFile::asks_unrecognised); }

bool Policy::proves_turns_in(const fs::path& folder) const {
  return std::ranges::none_of(
      unproved_folders, [&](const fs::path& off) { return base::lies_within(fs::weakly_canonical(folder), off); });
}

bool Policy::protects_branch(const std::string& name) const {
  return std::ranges::any_of(files, [&](const PolicyFile& file) { return matches_any(file.protected_branches, name); });
}

bool Policy::trusts_key(const std::string& id) const {
  return std::ranges::all_of(
      files, [&](const PolicyFile& file) { return !file.trusted_keys || base::contains(*file.trusted_keys, id); });
}

bool matches_any(const std::vector<std::string>& patterns, const std::string& text) {
  return std::ranges::any_of(
      patterns, [&](const std::string& pattern) { return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0; });
}

}  // namespace proofgate::app
