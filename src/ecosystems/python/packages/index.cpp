#include "ecosystems/python/packages/index.hpp"

#include "base/encoding.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "source/address.hpp"
#include "supply/address.hpp"

namespace proofgate::ecosystems::python {
namespace {

struct UrlParts {
  std::string scheme;
  std::string login;
  std::string host_and_port;
  std::string rest;

  std::string origin() const { return scheme + base::ascii_lower(host_and_port); }
};

std::optional<UrlParts> parts_of(const std::string& url) {
  static const RE2 web_address(R"((https?://)(?:([^/]*)@)?([^/?#]+)(.*))");
  UrlParts parts;
  if (!RE2::FullMatch(url, web_address, &parts.scheme, &parts.login, &parts.host_and_port, &parts.rest))
    return std::nullopt;
  return parts;
}

std::vector<std::string> words_in(const std::string& text) {
  static const RE2 next_word(R"((?:\\n|\s)*((?:[^\s\\])+))");
  std::vector<std::string> words;
  re2::StringPiece rest(text);
  for (std::string word; RE2::Consume(&rest, next_word, &word);) words.push_back(word);
  return words;
}

// Extra indexes come first.
std::vector<std::string> uv_indexes(const Toolchain& toolchain, base::Environment environment,
                                    const base::Deadline& deadline) {
  const auto result = base::run_process(
      {.arguments = {toolchain.uv().prefix / "bin/uv", "pip", "compile", "/dev/null", "--emit-index-url", "--offline",
                     "--no-cache", "--python", toolchain.python().prefix / "bin/python3"},
       .environment = std::move(environment)},
      deadline);
  std::vector<std::string> addresses;
  for (const std::string_view line : base::lines(result.output)) {
    if (line.starts_with("--extra-index-url ")) addresses.emplace_back(base::cut(line, " ").second);
  }
  std::string main;
  if (!result.ok() || !RE2::PartialMatch(result.output, R"((?m)^--index-url (\S+))", &main)) {
    throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                 "uv cannot say which package index to use; check its settings. {}",
                                 supply::address_to_show(result.complaint()));
  }
  addresses.push_back(main);
  return addresses;
}

// Of `pip install`.
std::map<std::string, std::string> pip_settings(const Toolchain& toolchain, const base::Deadline& deadline) {
  static const RE2 setting(R"((global|install|:env:)\.([\w-]+)=['"](.*)['"])");
  const auto pip = find_pip();
  base::Command command{.arguments = {toolchain.python().prefix / "bin/python3", "-m", "pip"}};
  if (pip) command.arguments = {*pip};
  command.arguments.insert(command.arguments.end(), {"config", "list"});
  const std::string listing = base::run_process(command, deadline).output;
  std::map<std::string, std::string> settings;
  for (const char* wanted : {"global", "install", ":env:"}) {
    for (const std::string_view line : base::lines(listing)) {
      if (std::string section, name, value; RE2::FullMatch(line, setting, &section, &name, &value) && section == wanted)
        settings[name] = value;
    }
  }
  return settings;
}

}  // namespace

IndexSettings ask_for_index_settings(const Toolchain& toolchain, const base::Deadline& deadline) {
  IndexSettings settings{uv_indexes(toolchain, base::current_environment(), deadline)};
  settings.request.client_certificate = base::variable("SSL_CLIENT_CERT");
  std::string trusted = base::variable("UV_INSECURE_HOST").value_or("");
  if (settings.addresses == uv_indexes(toolchain, {{"UV_NO_CONFIG", "1"}}, deadline)) {
    auto pip = pip_settings(toolchain, deadline);
    const std::string main = pip.contains("index-url") ? pip["index-url"] : settings.addresses.back();
    settings.addresses = words_in(pip["extra-index-url"] + " " + main);
    if (pip.contains("cert")) settings.request.ca_file = pip["cert"];
    if (pip.contains("client-cert")) settings.request.client_certificate = pip["client-cert"];
    if (pip.contains("proxy")) settings.request.proxy = pip["proxy"];
    trusted += " " + pip["trusted-host"];
  }
  for (const std::string& host : words_in(trusted)) settings.trusted_hosts.insert(host);
  for (std::string& address : settings.addresses) {
    if (!address.ends_with('/')) address += '/';
    if (parts_of(address)) continue;
    throw evidence::Inconclusive(
        evidence::Reason::registry_failure,
        "The package index {} is no HTTP address; serve it, or take it out of this machine's settings.",
        supply::address_to_show(address));
  }
  return settings;
}

// `index` is the one whose credentials it gets, if any.
base::HttpRequest PackageIndex::request_for(const std::string& url, const std::string& index) const {
  const UrlParts parts = parts_of(url).value();
  base::HttpRequest request = settings_.request;
  request.url = parts.origin() + parts.rest;
  request.accepts_any_certificate_unsafe =
      settings_.trusted_hosts.contains(parts.host_and_port) ||
      settings_.trusted_hosts.contains(std::string(base::cut(parts.host_and_port, ":").first));
  if (index.empty()) return request;
  if (const std::string login = parts_of(index).value().login; !login.empty()) {
    request.headers["Authorization"] =
        "Basic " + base::to_base64(source::percent_decoded(login.contains(':') ? login : login + ":"));
  } else {
    request.uses_netrc = true;
  }
  return request;
}

std::vector<base::HttpRequest> PackageIndex::requests_for(const std::string& path) const {
  static const RE2 page("[a-z0-9][a-z0-9-]*/");
  std::vector<base::HttpRequest> requests;
  if (!RE2::FullMatch(path, page)) return requests;
  for (const std::string& index : settings_.addresses) requests.push_back(request_for(index + path, index));
  return requests;
}

const RE2* PackageIndex::listed_address() const {
  static const RE2 address(R"((?i)(?:"url"\s*:\s*"|\shref\s*=\s*["'])([^"']+))", RE2::Latin1);
  return &address;
}

std::optional<base::HttpRequest> PackageIndex::request_for_listed(const std::string& url) const {
  const auto parts = parts_of(url);
  if (!parts) return std::nullopt;
  const std::string_view file = source::file_name_of(base::cut(parts->rest, "?").first);
  if (serves_ == Serves::wheels && !file.ends_with(".whl") && !file.ends_with(".whl.metadata")) {
    const std::scoped_lock lock(mutex_);
    refused_files_.emplace(file);
    return std::nullopt;
  }
  // Of the indexes on its host, the one that shares most of its path.
  std::pair<std::ptrdiff_t, std::string> nearest{-1, ""};
  for (const std::string& index : settings_.addresses) {
    const UrlParts own = parts_of(index).value();
    if (own.origin() == parts->origin())
      nearest = std::max(nearest, {std::ranges::mismatch(own.rest, parts->rest).in1 - own.rest.begin(), index});
  }
  return request_for(url, nearest.second);
}

std::set<std::string> PackageIndex::refused_files() const {
  const std::scoped_lock lock(mutex_);
  return refused_files_;
}

}  // namespace proofgate::ecosystems::python
