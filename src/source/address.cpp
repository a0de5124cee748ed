#include "source/address.hpp"

#include <re2/re2.h>

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "evidence/wire_types.hpp"
#include "source/paths.hpp"

namespace proofgate::source {

Address Address::parse(std::string_view text) {
  static const RE2 url(R"((?i:(?:git\+)?(?:https?|ssh|git)|ssh\+git)://(?:[^/]*@)?([^/:@]+)(?::\d*/|[:/]|$)/*(.*?)/*)");
  static const RE2 scp(R"((?:[^/:]*@)?([\w.-]+):/?([^/:].*?)/*)");
  Address address;
  text = base::trim(text);
  if (!RE2::FullMatch(text, url, &address.host, &address.path) &&
      (base::ascii_lower(text).starts_with("file:") || !RE2::FullMatch(text, scp, &address.host, &address.path)))
    return {};
  address.host = base::ascii_lower(address.host);
  return address;
}

Address Address::follow(std::string_view relative) const {
  const auto reached = read_folder(path_below(path, relative));
  return reached ? Address{host, *reached} : Address{};
}

std::optional<std::string> Address::github_url(const std::optional<std::string>& mirror) const {
  const Address stand_in = parse(mirror.value_or(""));
  const bool is_on_github = host == "github.com" || host == "www.github.com" || host == "ssh.github.com";
  if (!is_on_github && (host.empty() || host != stand_in.host || !is_within(path, stand_in.path))) return std::nullopt;
  std::string url = "https://github.com/" + (is_on_github ? path : relative_to(path, stand_in.path));
  if (url.ends_with(".git")) url.resize(url.size() - 4);
  return evidence::is_github_url(url) ? std::optional(url) : std::nullopt;
}

std::string Address::place() const { return host.empty() ? "at a path on some machine" : "on " + host; }

std::string percent_decoded(std::string_view encoded) {
  std::string text(encoded);
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at) {
    if (const auto byte = base::from_hex(text.substr(at + 1, 2)); byte && !byte->empty()) text.replace(at, 3, *byte);
  }
  return text;
}

}  // namespace proofgate::source
