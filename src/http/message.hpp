#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace proofgate::http {

using Headers = std::vector<std::pair<std::string, std::string>>;

struct Request {
  std::string method;
  // Both as sent, with their percent escapes.
  std::string path;
  std::string query;
  // Names are in lower case. Repeated fields are joined by commas, so that no check sees only one of them.
  std::map<std::string, std::string, std::less<>> headers;
  std::string body;
  // The IP address at the other end of the connection.
  std::string peer;
  // The pattern that the path matched, for logs and metrics.
  std::string_view route = "unmatched";

  std::optional<std::string_view> header(std::string_view name) const;
  // Decoded. Throws base::UsageError on a bad escape.
  std::optional<std::string> parameter(std::string_view name) const;
};

// Asked again and again: the next bytes, an empty text while there are none, nothing at the end. It may wait for
// storage, and breaks the answer off by throwing.
using BodyStream = std::function<std::optional<std::string>()>;

struct Response {
  int status = 200;
  std::string_view content_type = "application/json; charset=utf-8";
  std::string body;
  Headers headers;
  // Follows the body, and the connection ends with it.
  BodyStream stream;
  // Of both, where it is known.
  std::optional<std::size_t> length;
  // The stream waits for what has yet to happen, and its content tells where it ends.
  bool is_live = false;
  std::string_view cache_control = "no-store";
};

// Throws base::UsageError on a bad escape.
std::string percent_decode(std::string_view text);

struct Address {
  // An IPv6 address has no brackets here.
  std::string host;
  std::uint16_t port = 0;

  // Reads HOST:PORT or [IPV6]:PORT. Throws base::UsageError.
  static Address parse(std::string_view text);
  std::string url() const;
};

// The host in HOST, HOST:PORT or [IPV6]:PORT, in lower case.
std::string host_of(std::string_view authority);
// `localhost`, or an address that only this machine can reach. No name is looked up.
bool is_loopback(const std::string& host);

}  // namespace proofgate::http
