#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/files.hpp"

namespace proofgate::base {

// No whole response arrived.
class NetworkError : public Error {
 public:
  using Error::Error;
};

class ResponseTooLarge : public NetworkError {
 public:
  using NetworkError::NetworkError;
};

struct HttpRequest {
  std::string url;
  std::map<std::string, std::string> headers;
  // With a body the request is a POST.
  std::optional<std::string> body;
  // Only Authorization is kept from other hosts: leave this off when another header holds a secret.
  bool follow_redirects = false;
  // The body arrives unpacked, and the limit is on that.
  bool accepts_compression = false;
  std::uint64_t max_response_bytes = 16 * k_mib;
  // A server that sends nothing for this long has failed. Zero leaves it to the deadline.
  std::chrono::seconds stall_limit{0};
  // Unset: what the usual variables name, else the system's.
  std::optional<std::string> ca_file;
  // An empty one is none.
  std::optional<std::string> proxy;
  // Hosts and domains, with commas between them.
  std::optional<std::string> no_proxy;
  // Files of PEM, for a server that asks who we are.
  std::optional<std::string> client_certificate;
  std::optional<std::string> client_key;
  // Logs in with what the user's netrc file has for the host.
  bool uses_netrc = false;
  bool accepts_any_certificate_unsafe = false;
};

struct HttpResponse {
  int status = 0;
  // Names are in lower case.
  std::map<std::string, std::string> headers;
  std::string body;
  // After redirects.
  std::string url;

  bool ok() const { return status >= 200 && status < 300; }
};

// Throws NetworkError, or what the deadline throws. Any status is a response.
HttpResponse http_fetch(const HttpRequest& request, const Deadline& deadline);

struct HttpTransfer {
  HttpRequest request;
  std::function<void(std::string_view)> on_body;
  // The response has no body. `network_error` is empty when all of it arrived.
  std::function<void(HttpResponse response, const std::string& network_error)> on_end;
};

// Runs the transfers that `next` hands out, `parallel` at a time over shared connections, on the calling thread.
void http_transfer(const std::function<std::optional<HttpTransfer>()>& next, std::size_t parallel,
                   const Deadline& deadline);

// Runs the transfers of several threads over shared connections, on a thread of its own.
class HttpConnections {
 public:
  HttpConnections(std::size_t parallel, Deadline deadline);
  ~HttpConnections();

  // Waits for its end, and throws what its functions or the deadline threw.
  void transfer(HttpTransfer transfer);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

// As a browser would. Nothing if it makes no address.
std::optional<std::string> resolve_url(const std::string& base, const std::string& reference);

}  // namespace proofgate::base
