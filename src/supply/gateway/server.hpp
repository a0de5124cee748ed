#pragma once

#include <list>
#include <thread>

#include "base/deadline.hpp"
#include "base/fd.hpp"

namespace proofgate::supply {

struct GatewayRequest {
  // Still percent-encoded, without its first slash and its query. It holds no way up.
  std::string path;
  std::string accept;
};

struct GatewayAnswer {
  int status;
  // Positioned at its start.
  base::Fd body = base::Fd::in_memory("");
  std::string content_type = "application/octet-stream";
};

// Speaks as much HTTP as package managers need, to jobs that are not trusted: GET and HEAD, with no body.
class GatewayServer {
 public:
  // It is called on several threads, and does not throw.
  using Handler = std::function<GatewayAnswer(const GatewayRequest&)>;

  GatewayServer(int listener, Handler handler);
  GatewayServer(const GatewayServer&) = delete;
  GatewayServer& operator=(const GatewayServer&) = delete;
  ~GatewayServer();

 private:
  struct Connection {
    base::Fd socket;
    std::atomic<bool> has_ended = false;
    std::jthread thread;
  };

  void accept_connections();
  void serve(int socket) const;

  int listener_;
  Handler handler_;
  std::list<Connection> connections_;
  std::jthread acceptor_;
};

}  // namespace proofgate::supply
