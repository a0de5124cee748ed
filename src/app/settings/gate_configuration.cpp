#include "app/settings/gate_configuration.hpp"

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "gate/judges/agents/agent_judge.hpp"
#include "gate/reputation/abi.hpp"

namespace proofgate::app {
namespace {

using config::SettingsTable;

constexpr std::size_t k_max_judges = 16;
constexpr std::int64_t k_max_wait_seconds = 1800;

template <base::NamedEnum Enum>
void read_named_setting(const SettingsTable& table, std::string_view key, Enum& target) {
  const auto name = table.text(key);
  if (!name) return;
  const auto value = base::enum_named<Enum>(base::ascii_lower(base::trim(*name)));
  if (!value) table.fail(key, fmt::format("must be one of {}", fmt::join(enum_names(target), ", ")));
  target = *value;
}

std::string url_setting(const SettingsTable& table, std::string_view key) {
  std::string url(base::trim(table.text(key).value_or("")));
  if (!url.empty() && !gate::is_http_url(url)) table.fail(key, "must start with http:// or https://");
  return url;
}

std::string address_setting(const SettingsTable& table, std::string_view key, std::string_view value) {
  std::string address = base::ascii_lower(base::trim(value));
  if (!gate::is_chain_address(address)) table.fail(key, "takes addresses: 0x and 40 hex digits");
  return address;
}

void read_agent_judge(const SettingsTable& table, gate::Judge& judge) {
  table.allow_only({"api", "program", "model", "timeout_seconds"});
  judge.program = base::trim(table.text("program").value_or(""));
  // PATH would let whoever can write to one of its folders be the judge.
  if (!judge.program.is_absolute()) {
    table.fail("program", fmt::format(R"(must be the full path of `{}`, such as "/usr/local/bin/{}")",
                                      gate::agent_program(judge.api).command, gate::agent_program(judge.api).command));
  }
  if (judge.model.empty()) judge.model = gate::agent_program(judge.api).default_model;
}

void read_server_judge(const SettingsTable& table, gate::Judge& judge) {
  table.allow_only({"api", "url", "model", "key_variable", "timeout_seconds", "max_tokens"});
  judge.url = url_setting(table, "url");
  judge.key_variable = base::trim(table.text("key_variable").value_or(""));
  if (judge.api == gate::JudgeApi::anthropic && judge.url.empty()) {
    judge.url = "https://api.anthropic.com";
    if (judge.key_variable.empty()) judge.key_variable = "ANTHROPIC_API_KEY";
  }
  if (judge.url.empty()) table.fail("url", R"(is missing; give one such as "http://127.0.0.1:8080/v1")");
  if (judge.model.empty()) table.fail("model", "is missing; name the model as its server does");
  judge.max_tokens = table.integer("max_tokens", 16, 1'000'000).value_or(judge.max_tokens);
}

gate::Judge read_judge(const SettingsTable& table) {
  gate::Judge judge{.model = std::string(base::trim(table.text("model").value_or("")))};
  read_named_setting(table, "api", judge.api);
  (gate::is_agent_program(judge.api) ? read_agent_judge : read_server_judge)(table, judge);
  if (const auto seconds = table.integer("timeout_seconds", 1, k_max_wait_seconds))
    judge.timeout = std::chrono::seconds(*seconds);
  return judge;
}

gate::ReputationSettings read_reputation(const SettingsTable& table) {
  table.allow_only({"rpc_url", "identity_registry", "reputation_registry", "trusted_reviewers"});
  const auto registry = [&](std::string_view key) {
    const auto value = table.text(key);
    return value ? address_setting(table, key, *value) : "";
  };
  gate::ReputationSettings reputation{url_setting(table, "rpc_url"), registry("identity_registry"),
                                      registry("reputation_registry")};
  for (const std::string& reviewer : table.texts("trusted_reviewers")) {
    reputation.trusted_reviewers.push_back(address_setting(table, "trusted_reviewers", reviewer));
  }
  return reputation;
}

}  // namespace

gate::Settings read_gate_settings(const SettingsTable& settings) {
  gate::Settings result{.reputation = read_reputation(settings.table("reputation"))};
  const SettingsTable table = settings.table("gate");
  table.allow_only({"engine", "speed", "hosted_timeout_seconds"});
  read_named_setting(table, "engine", result.engine);
  read_named_setting(table, "speed", result.speed);
  if (const auto seconds = table.integer("hosted_timeout_seconds", 1, k_max_wait_seconds)) {
    result.hosted_timeout = std::chrono::seconds(*seconds);
  }
  for (const SettingsTable& judge : settings.tables("judges")) result.judges.push_back(read_judge(judge));
  if (result.judges.size() > k_max_judges) settings.fail("judges", fmt::format("may list {} at most", k_max_judges));
  return result;
}

}  // namespace proofgate::app
