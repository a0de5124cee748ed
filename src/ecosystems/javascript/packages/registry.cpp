#include "ecosystems/javascript/packages/registry.hpp"

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "ecosystems/javascript/packages/npmrc.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

// Takes quotes off, and puts variables in for ${NAME}.
std::string expand_setting(std::string_view value) {
  if (value.size() > 1 && (value.front() == '"' || value.front() == '\'')) value = value.substr(1, value.size() - 2);
  std::string expanded;
  while (!value.empty()) {
    const auto [before, reference] = base::cut(value, "${");
    const auto [name, rest] = base::cut(reference, "}");
    expanded += before;
    expanded += base::variable(std::string(base::cut(name, "?").first).c_str()).value_or("");
    value = rest;
  }
  return expanded;
}

}  // namespace

Registry Registry::from_npm(std::vector<std::string> npm, const base::Deadline& deadline) {
  npm.insert(npm.end(), {"config", "list", "--json", "--no-update-notifier", "--logs-max=0"});
  const auto listed = base::run_process({.arguments = npm}, deadline);
  const Json configuration = Json::parse(listed.output, nullptr, false);
  if (!listed.ok() || !base::string_member(configuration, "registry")) {
    throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                 "npm cannot say which registry to use; check `npm config list`. {}",
                                 listed.complaint());
  }
  std::string npmrc;
  for (const char* file : {"globalconfig", "userconfig"}) {
    npmrc += base::without_bom(
        base::read_file_if_present(base::string_member(configuration, file).value_or("")).value_or(""));
    npmrc += '\n';
  }
  return {configuration, npmrc};
}

Registry::Registry(const Json& configuration, std::string_view npmrc)
    : request_{.follow_redirects = true,
               .max_response_bytes = 512 * base::k_mib,
               .stall_limit = std::chrono::seconds(30),
               .ca_file = base::string_member(configuration, "cafile"),
               .proxy = base::string_member(configuration, "https-proxy")} {
  if (!request_.proxy) request_.proxy = base::string_member(configuration, "proxy");
  for (const auto& [name, value] : base::members(configuration)) {
    const bool is_scoped = name.starts_with('@') && name.ends_with(":registry");
    if ((!is_scoped && name != "registry") || !value.is_string()) continue;
    std::string address = value.get<std::string>();
    if (!address.ends_with('/')) address += '/';
    addresses_[is_scoped ? std::string(base::cut(name, ":").first) : ""] = address;
  }
  for (const NpmrcSetting& setting : parse_npmrc(npmrc)) {
    if (setting.name.starts_with("//")) credentials_[setting.name] = expand_setting(setting.value);
  }
}

// The credentials of the longest prefix of the address that has any.
std::optional<std::string> Registry::authorization_for(std::string_view url) const {
  for (std::string prefix(base::cut(url, ":").second); prefix.size() > 2;
       prefix.resize(prefix.ends_with('/') ? prefix.size() - 1 : prefix.rfind('/') + 1)) {
    const auto setting = [&](const char* name) {
      const auto found = credentials_.find(fmt::format("{}:{}", prefix, name));
      return found == credentials_.end() ? "" : found->second;
    };
    if (const std::string token = setting("_authToken"); !token.empty()) return "Bearer " + token;
    if (const std::string pair = setting("_auth"); !pair.empty()) return "Basic " + pair;
    if (const std::string user = setting("username"); !user.empty()) {
      return "Basic " + base::to_base64(user + ":" + base::from_base64(setting("_password")).value_or(""));
    }
  }
  return std::nullopt;
}

base::HttpRequest Registry::request_for(const Package& package) const {
  const auto scoped = addresses_.find(base::cut(package.name, "/").first);
  base::HttpRequest request = request_;
  request.url = (scoped == addresses_.end() ? addresses_.at("") : scoped->second) + package.tarball_path();
  if (const auto authorization = authorization_for(request.url)) request.headers["Authorization"] = *authorization;
  return request;
}

}  // namespace proofgate::ecosystems::javascript
