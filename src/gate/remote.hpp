#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

#include "base/http_client.hpp"
#include "base/json.hpp"

namespace proofgate::gate {

// A judge, a hosted service or a chain node gave no usable answer. The message holds no secret.
class RemoteError : public base::Error {
 public:
  using base::Error::Error;
};

// One party that the gate sends JSON to. Redirects are never followed, since they would carry the keys along, and
// secrets are taken out of all that comes back, since services echo them in their errors.
struct Remote {
  // Starts every message: "DQL timeout after 60000ms".
  std::string name;
  std::string url;
  std::map<std::string, std::string> headers;
  std::vector<std::string> secrets;
  std::chrono::milliseconds timeout;
  // What to do about an answer that is too large, if anything can be done.
  std::string size_advice;

  // Null sends a GET. Any status is a response. Throws RemoteError or base::Cancelled.
  base::HttpResponse send(const Json& body, const base::Deadline& deadline) const;
  // Throws RemoteError unless the status is 2xx and the body is JSON.
  Json read(const base::HttpResponse& response) const;

  [[noreturn]] void fail(std::string_view problem) const;
  std::string without_secrets(std::string text) const;
};

}  // namespace proofgate::gate
