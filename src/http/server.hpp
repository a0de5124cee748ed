#pragma once

#include <chrono>
#include <memory>
#include <variant>

#include "http/message.hpp"

namespace proofgate::http {

struct ServerLimits {
  // The request line and all header fields.
  std::size_t head_bytes = 16 << 10;
  std::size_t connections = 512;
  std::size_t connections_per_peer = 512;
  // Live ones. A download counts only as a connection.
  std::size_t streams = 128;
  // For each of: a request's head, counted from the previous response; its body; taking the response.
  std::chrono::seconds patience{30};
};

// Where a request is answered. Each lane has threads of its own, so work in one never holds up another.
enum class Lane {
  // On the connection's thread, for work that never waits.
  immediate,
  // Waits for the disk, or computes for milliseconds.
  storage,
  // Waits for git.
  source,
  // Waits for a judge.
  judges,
};

struct Plan {
  std::size_t max_body_bytes;
  Lane lane;
  // Does not throw.
  std::function<Response(const Request&)> respond;
};

enum class Refusal { malformed, head_too_large, body_too_large, busy };

// What a server serves. Called from many threads at once.
class Site {
 public:
  virtual ~Site() = default;

  // Sees a request before its body is read, and either answers at once or says how to go on.
  virtual std::variant<Plan, Response> admit(Request& head) = 0;
  // `limit` is the one that was passed, if any.
  virtual Response refuse(Refusal refusal, std::size_t limit) = 0;
  virtual void record(const Request& request, int status, std::chrono::microseconds duration) = 0;
};

// HTTP/1.1 on threads of its own.
class Server {
 public:
  // Listens at once, so that a taken port is an error here. Port 0 takes a free one.
  Server(const Address& address, const ServerLimits& limits);
  // Takes no more connections, and gives the requests in progress a moment to be answered.
  ~Server();

  const Address& address() const;
  void serve(Site& site);

 private:
  class Implementation;
  std::unique_ptr<Implementation> implementation_;
};

}  // namespace proofgate::http
