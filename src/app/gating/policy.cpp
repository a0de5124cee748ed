#include "app/gating/policy.hpp"

#include <fnmatch.h>

#include <cmath>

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

PolicyFile read_policy_file(const fs::path& path, const SettingsTable& settings) {
  PolicyFile file{.path = path};
  for (const SettingsTable& table : settings.tables("spending")) file.caps.push_back(read_cap(table));
  file.recipients = list_if_given(settings.table("recipients").allow_only({"allowed"}), "allowed");
  file.protected_paths = settings.table("files").allow_only({"protected"}).texts("protected");

  const SettingsTable shipping = settings.table("shipping");
  shipping.allow_only({"require_receipts", "protected_branches", "trusted_keys"});
  file.requires_receipts = shipping.boolean("require_receipts").value_or(false);
  file.protected_branches = shipping.texts("protected_branches");
  file.trusted_keys = list_if_given(shipping, "trusted_keys");

  const SettingsTable commands = settings.table("commands");
  const std::string choice =
      base::ascii_lower(commands.allow_only({"unrecognised"}).text("unrecognised").value_or("pass"));
  if (choice != "pass" && choice != "ask") commands.fail("unrecognised", R"(must be "pass" or "ask")");
  file.asks_unrecognised = choice == "ask";
  return file;
}

}  // namespace

Policy Policy::read(const Home& home, const fs::path& folder) {
  const SettingsTable own = SettingsTable::read(home.policy_file());
  own.allow_only({"mandate", "spending", "recipients", "shipping", "files", "commands"});
  Policy policy{{read_policy_file(home.policy_file(), own)}, own.text("mandate").value_or("")};
  if (!own.table("shipping").has("protected_branches"))
    policy.files[0].protected_branches = {"main", "master", "trunk", "production", "release", "release/*"};

  const fs::path path = source::repository_around(folder).value_or(folder) / k_repository_policy_name;
  // A service may be started in a folder that it cannot enter, and then works in no repository.
  if (std::error_code unreachable; !exists(path, unreachable)) return policy;
  const SettingsTable local = SettingsTable::read(path);
  if (local.has("mandate")) local.fail("mandate", "is the user's to give, so only their own policy.toml may have it");
  policy.files.push_back(read_policy_file(
      path, local.allow_only({"projects", "spending", "recipients", "shipping", "files", "commands"})));
  return policy;
}

bool Policy::limits_transfers() const {
  return std::ranges::any_of(files, [](const PolicyFile& file) { return !file.caps.empty() || file.recipients; });
}

bool Policy::requires_receipts() const { return std::ranges::any_of(files, &PolicyFile::requires_receipts); }

bool Policy::asks_unrecognised() const { return std::ranges::any_of(files, &PolicyFile::asks_unrecognised); }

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
