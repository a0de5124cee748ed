#include "http/message.hpp"

#include <arpa/inet.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::http {

std::optional<std::string_view> Request::header(std::string_view name) const {
  const auto found = headers.find(name);
  if (found == headers.end()) return std::nullopt;
  return found->second;
}

std::optional<std::string> Request::parameter(std::string_view name) const {
  for (const std::string_view pair : base::split(query, '&')) {
    const auto [key, value] = base::cut(pair, "=");
    if (key != name) continue;
    // Forms and most clients write a space so.
    std::string spaced(value);
    std::ranges::replace(spaced, '+', ' ');
    return percent_decode(spaced);
  }
  return std::nullopt;
}

std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (auto escape = text.find('%'); escape != std::string_view::npos; escape = text.find('%')) {
    const auto byte = base::from_hex(base::ascii_lower(text.substr(escape + 1, 2)));
    if (!byte || byte->size() != 1) throw base::UsageError("a % in the URL must be followed by two hex digits");
    decoded.append(text.substr(0, escape)).append(*byte);
    text.remove_prefix(escape + 3);
  }
  return decoded.append(text);
}

Address Address::parse(std::string_view text) {
  const std::string host = host_of(text);
  const std::size_t colon = host.size() + (text.starts_with('[') ? 2 : 0);
  const bool has_port = !host.empty() && colon < text.size() && text[colon] == ':';
  const auto port = has_port ? base::parse_number<std::uint16_t>(text.substr(colon + 1)) : std::nullopt;
  if (!port) {
    throw base::UsageError(
        fmt::format("\"{}\" is not HOST:PORT; try 127.0.0.1:8787 or [::1]:8787", base::printable(text)));
  }
  return {host, *port};
}

std::string Address::url() const {
  return host.contains(':') ? fmt::format("http://[{}]:{}", host, port) : fmt::format("http://{}:{}", host, port);
}

std::string host_of(std::string_view authority) {
  const bool bracketed = authority.starts_with('[');
  return base::ascii_lower(bracketed ? base::cut(authority.substr(1), "]").first : base::cut(authority, ":").first);
}

bool is_loopback(const std::string& host) {
  in_addr ipv4{};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) return ntohl(ipv4.s_addr) >> 24 == IN_LOOPBACKNET;
  return host == "localhost" || host == "::1";
}

}  // namespace proofgate::http
