#include "ecosystems/javascript/packages/registry.hpp"

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::embedded {
extern const std::string_view npm_settings;
}

namespace proofgate::ecosystems::javascript {
namespace {

std::string_view host_and_port(std::string_view url) { return base::cut(base::cut(url, "//").second, "/").first; }

}  // namespace

std::optional<Registry> Registry::from_npm_in_path(const base::Deadline& deadline) {
  const auto npm = base::find_program("npm");
  const auto node = base::find_program("node");
  if (!npm || !node || canonical(*npm).filename() != "npm-cli.js") return std::nullopt;
  return from_npm(*node, canonical(*npm).parent_path().parent_path(), deadline);
}

Registry Registry::from_npm(const fs::path& node, const fs::path& npm_folder, const base::Deadline& deadline) {
  base::Command command{.arguments = {node, "-e", std::string(embedded::npm_settings), npm_folder}};
  if (const auto npm = base::find_program("npm"); npm && !base::lies_within(canonical(*npm), npm_folder)) {
    // Only the place of this file depends on which npm reads the settings.
    const auto file = base::run_process({.arguments = {*npm, "config", "get", "globalconfig"}}, deadline);
    if (file.ok()) command.environment["npm_config_globalconfig"] = base::trim(file.output);
  }
  const auto printed = base::run_process(command, deadline);
  Json settings = Json::parse(printed.output, nullptr, false);
  if (!printed.ok() || !base::string_member(base::member(settings, "registries"), "")) {
    throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                 "npm cannot say which registry to use; check `npm config list`. {}",
                                 printed.complaint());
  }
  return Registry(std::move(settings));
}

Registry::Registry(Json settings)
    : settings_(std::move(settings)),
      request_{.follow_redirects = true,
               .max_response_bytes = 512 * base::k_mib,
               .stall_limit = std::chrono::seconds(30),
               .ca_file = as_file("ca"),
               .no_proxy = base::string_member(settings_, "noProxy").value_or(""),
               .client_certificate = as_file("cert"),
               .client_key = as_file("key"),
               .accepts_any_certificate_unsafe = base::member(settings_, "strictSsl") == false} {}

std::optional<std::string> Registry::as_file(const char* setting) {
  const auto text = base::string_member(settings_, setting);
  if (!text) return std::nullopt;
  return files_.emplace_back(base::Fd::in_memory(*text)).path();
}

std::string Registry::address_for(const Package& package) const {
  const Json& registries = settings_.at("registries");
  const auto scoped = base::string_member(registries, base::cut(package.name, "/").first);
  return scoped ? *scoped : registries.at("").get<std::string>();
}

// Those of the longest prefix of the address that has any.
bool Registry::add_credentials(std::string_view url, base::HttpRequest& request) const {
  for (std::string prefix(base::cut(url, ":").second); prefix.size() > 2;
       prefix.resize(prefix.ends_with('/') ? prefix.size() - 1 : prefix.rfind('/') + 1)) {
    const auto setting = [&](const char* name) {
      return base::string_member(base::member(settings_, "credentials"), prefix + ":" + name).value_or("");
    };
    if (const std::string token = setting("_authToken"); !token.empty()) {
      request.headers["Authorization"] = "Bearer " + token;
    } else if (const std::string pair = setting("_auth"); !pair.empty()) {
      request.headers["Authorization"] = "Basic " + pair;
    } else if (const std::string user = setting("username"); !user.empty()) {
      request.headers["Authorization"] =
          "Basic " + base::to_base64(user + ":" + base::from_base64(setting("_password")).value_or(""));
    }
    const bool has_certificate = !setting("certfile").empty() && !setting("keyfile").empty();
    if (has_certificate) {
      request.client_certificate = setting("certfile");
      request.client_key = setting("keyfile");
    }
    if (has_certificate || request.headers.contains("Authorization")) return true;
  }
  return false;
}

base::HttpRequest Registry::request_beside(const std::string& registry, const std::string& url) const {
  base::HttpRequest request = request_;
  request.url = url;
  request.proxy = base::string_member(base::member(settings_, "proxies"), base::cut(url, ":").first).value_or("");
  if (!add_credentials(url, request) && host_and_port(url) == host_and_port(registry))
    add_credentials(registry, request);
  return request;
}

base::HttpRequest Registry::request_for(const Package& package, const std::string& url) const {
  return request_beside(address_for(package), url);
}

std::optional<base::HttpRequest> Registry::request_to_own_host(const std::string& url) const {
  std::optional<base::HttpRequest> request;
  for (const auto& [scope, address] : base::members(settings_.at("registries"))) {
    const auto& registry = address.get_ref<const std::string&>();
    if (!url.starts_with(fmt::format("{}//{}/", base::cut(registry, "//").first, host_and_port(registry)))) continue;
    if (!request || !request->headers.contains("Authorization")) request = request_beside(registry, url);
  }
  return request;
}

base::HttpRequest Registry::request_for(const Package& package) const {
  return request_for(package, address_for(package) + package.tarball_path());
}

base::HttpRequest Registry::metadata_request_for(const Package& package) const {
  base::HttpRequest request =
      request_for(package, fmt::format("{}{}", address_for(package), fmt::join(base::split(package.name, '/'), "%2f")));
  request.headers["Accept"] = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*";
  return request;
}

}  // namespace proofgate::ecosystems::javascript
