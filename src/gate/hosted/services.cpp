#include "gate/hosted/services.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace proofgate::gate {
namespace {

constexpr std::array k_dql_key_variables{"DQL_API_KEY", "THOUGHTPROOF_DQL_KEY", "DQL_ACCOUNT_TOKEN"};
constexpr std::array k_key_variables{"DQL_API_KEY", "THOUGHTPROOF_DQL_KEY", "DQL_ACCOUNT_TOKEN", "SENTINEL_API_KEY",
                                     "THOUGHTPROOF_API_KEY"};
constexpr std::array k_other_secret_variables{"THOUGHTPROOF_X402_PAYSIG", "SENTINEL_DEPLOYMENT_PROTECTION"};

constexpr std::chrono::seconds k_dql_timeout{60};
constexpr std::chrono::seconds k_hosted_timeout{90};

std::string setting_or(const Settings& settings, std::string_view name, std::string_view fallback) {
  const std::string value = setting(settings.environment, name);
  return value.empty() ? std::string(fallback) : value;
}

Remote hosted_remote(const Settings& settings, std::string name, std::string url,
                     std::chrono::milliseconds timeout = k_hosted_timeout) {
  Remote remote{.name = std::move(name), .url = std::move(url), .timeout = settings.hosted_timeout.value_or(timeout)};
  for (const char* variable : k_key_variables) remote.secrets.push_back(setting(settings.environment, variable));
  for (const char* variable : k_other_secret_variables)
    remote.secrets.push_back(setting(settings.environment, variable));
  return remote;
}

void send_if_set(Remote& remote, const char* header, const Settings& settings, std::string_view variable) {
  if (std::string value = setting(settings.environment, variable); !value.empty())
    remote.headers[header] = std::move(value);
}

std::string dql_credential(const base::Environment& environment) {
  for (const std::string_view prefix : {"dqlk_", "dqla_"}) {
    for (const char* name : k_dql_key_variables) {
      if (std::string value = setting(environment, name); value.starts_with(prefix)) return value;
    }
  }
  const std::string first = setting(environment, k_dql_key_variables[0]);
  return first.empty() ? setting(environment, k_dql_key_variables[1]) : first;
}

// The extra header opens a private deployment, so it goes only to a URL that the user named.
void add_deployment_protection(Remote& remote, const base::Environment& environment) {
  const std::string name = setting(environment, "SENTINEL_DEPLOYMENT_PROTECTION_HEADER");
  const std::string value = setting(environment, "SENTINEL_DEPLOYMENT_PROTECTION");
  if (name.empty() && value.empty()) return;
  static const RE2 token("[A-Za-z0-9_-]+");
  static const RE2 ours("(?i)host|accept|content-.*|transfer-encoding|x-sentinel-key|payment-signature");
  if (!RE2::FullMatch(name, token) || RE2::FullMatch(name, ours) || value.empty() ||
      setting(environment, "SENTINEL_URL").empty()) {
    remote.fail(
        "deployment protection needs all of SENTINEL_URL, SENTINEL_DEPLOYMENT_PROTECTION and a header name of its own "
        "in SENTINEL_DEPLOYMENT_PROTECTION_HEADER");
  }
  remote.headers[name] = value;
}

Remote sentinel_service(const Settings& settings) {
  Remote remote = hosted_remote(
      settings, "Sentinel", setting_or(settings, "SENTINEL_URL", "https://sentinel.thoughtproof.ai/sentinel/verify"));
  if (is_switched_on(settings.environment, "SENTINEL_TEST_MODE") &&
      setting(settings.environment, "SENTINEL_URL").empty()) {
    remote.fail("test mode needs SENTINEL_URL; set it, or unset SENTINEL_TEST_MODE");
  }
  add_deployment_protection(remote, settings.environment);
  send_if_set(remote, "X-Sentinel-Key", settings, "THOUGHTPROOF_API_KEY");
  return remote;
}

}  // namespace

bool names_hosted_key(const base::Environment& environment) {
  return std::ranges::any_of(k_key_variables, [&](const char* name) { return environment.contains(name); });
}

bool is_switched_on(const base::Environment& environment, std::string_view name) {
  return base::contains(std::array{"1", "true", "yes", "on"}, base::ascii_lower(setting(environment, name)));
}

Remote dql_service(const Settings& settings) {
  Remote remote = hosted_remote(
      settings, "DQL", setting_or(settings, "DQL_URL", "https://dql.thoughtproof.ai/dql/verify"), k_dql_timeout);
  const std::string credential = dql_credential(settings.environment);
  if (credential.empty()) remote.fail("key not configured (DQL_API_KEY, THOUGHTPROOF_DQL_KEY or DQL_ACCOUNT_TOKEN)");
  remote.headers[credential.starts_with("dqla_") ? "X-DQL-Account" : "X-DQL-Key"] = credential;
  return remote;
}

Remote sentinel_for_decision(const Settings& settings) {
  Remote remote = sentinel_service(settings);
  send_if_set(remote, "X-Sentinel-Key", settings, "SENTINEL_API_KEY");
  if (!remote.headers.contains("X-Sentinel-Key")) remote.fail("key not configured");
  return remote;
}

Remote sentinel_for_trade(const Settings& settings) {
  Remote remote = sentinel_service(settings);
  send_if_set(remote, "PAYMENT-SIGNATURE", settings, "THOUGHTPROOF_X402_PAYSIG");
  return remote;
}

Remote rv_for_trade(const Settings& settings) {
  Remote remote = hosted_remote(settings, "RV", setting_or(settings, "RV_URL", "https://api.thoughtproof.ai/v1/check"));
  send_if_set(remote, "X-API-Key", settings, "THOUGHTPROOF_API_KEY");
  return remote;
}

Remote operator_service(const Settings& settings, std::string name, std::string_view path) {
  std::string url = setting_or(settings, "THOUGHTPROOF_BASE_URL", "https://api.thoughtproof.ai");
  while (url.ends_with('/')) url.pop_back();
  Remote remote = hosted_remote(settings, std::move(name), url.append(path));
  send_if_set(remote, "X-Operator-Key", settings, "THOUGHTPROOF_API_KEY");
  return remote;
}

}  // namespace proofgate::gate
