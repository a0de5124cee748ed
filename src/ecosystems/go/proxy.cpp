#include "ecosystems/go/proxy.hpp"

#include <fnmatch.h>

#include "base/json.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "supply/address.hpp"

namespace proofgate::ecosystems::go {
namespace {

// All that a go.mod with exact versions needs.
const RE2& module_file() {
  static const RE2 pattern(R"(([\w.~!%/-]+)/@v/(v\d+\.\d+\.\d+[\w.!%+-]*)\.(info|mod|zip))");
  return pattern;
}

// The protocol writes a capital letter as "!" and the small one.
std::string unescaped(std::string path) {
  RE2::GlobalReplace(&path, "%21", "!");
  RE2::GlobalReplace(&path, "%2[Bb]", "+");
  for (std::size_t at = path.find('!'); at != std::string::npos; at = path.find('!', at)) {
    path.erase(at, 1);
    path[at] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[at])));
  }
  return path;
}

}  // namespace

Proxies::Proxies(std::string_view list, std::string private_patterns) : private_patterns_(std::move(private_patterns)) {
  static const RE2 next(R"(([^\s,|]*[^\s,|/])/*)");
  re2::StringPiece rest(list.data(), list.size());
  for (std::string entry; RE2::FindAndConsume(&rest, next, &entry) && entry != "direct" && entry != "off";) {
    addresses_.push_back(entry.contains("://") ? entry : "https://" + entry);
  }
}

Proxies Proxies::of_operator(const fs::path& program, const supply::Context& context) {
  base::Command ask{{program, "env", "-json", "GOPROXY", "GONOPROXY"}};
  ask.environment["GOTOOLCHAIN"] = "local";
  const base::ProcessResult answer = base::run_process(ask, context.deadline);
  if (!answer.ok()) {
    throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                 "`go env` fails on this machine, so no proxy is known. Mend Go's settings: {}",
                                 supply::address_to_show(answer.complaint()));
  }
  const Json settings = base::json_or_null(answer.output);
  return {base::string_member(settings, "GOPROXY").value_or(""),
          base::string_member(settings, "GONOPROXY").value_or("")};
}

std::vector<base::HttpRequest> Proxies::requests_for(const std::string& path) const {
  std::string module;
  if (!RE2::FullMatch(path, module_file(), &module) || is_private(unescaped(module))) return {};
  std::vector<base::HttpRequest> requests;
  for (const std::string& address : addresses_) {
    requests.push_back({.url = fmt::format("{}/{}", address, path), .follow_redirects = true});
    requests.back().uses_netrc = true;
  }
  return requests;
}

bool Proxies::is_artifact(std::string_view path) const { return RE2::FullMatch(path, module_file()); }

bool Proxies::is_private(std::string_view module) const {
  return std::ranges::any_of(base::split(private_patterns_, ','), [&](std::string_view pattern) {
    if (pattern.ends_with('/')) pattern.remove_suffix(1);
    return !pattern.empty() &&
           fnmatch(std::string(pattern).c_str(), std::string(module).c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

std::optional<std::string> module_in_archive(std::string_view path) {
  std::string module;
  std::string version;
  if (!path.ends_with(".zip") || !RE2::FullMatch(path, module_file(), &module, &version)) return std::nullopt;
  return unescaped(module + "@" + version);
}

}  // namespace proofgate::ecosystems::go
