#include "supply/gateway/server.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <re2/re2.h>
#include <sys/socket.h>

#include "base/files.hpp"

namespace proofgate::supply {
namespace {

constexpr std::size_t k_max_connections = 300;
constexpr std::size_t k_max_head_bytes = 16 << 10;

void send_whole(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) base::throw_errno("cannot answer a job");
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(sent, 0)));
  }
}

std::optional<std::string> next_head(int socket, std::string& received) {
  for (;;) {
    if (const std::size_t end = received.find("\r\n\r\n"); end != std::string::npos) {
      std::string head = received.substr(0, end + 2);
      received.erase(0, end + 4);
      return head;
    }
    if (received.size() > k_max_head_bytes ||
        !base::read_chunk(socket, [&](std::string_view chunk) { received += chunk; })) {
      return std::nullopt;
    }
  }
}

// The operator's credentials must not follow a path out of the registry's own, however a server decodes it.
bool stays_below(const std::string& path) {
  static const RE2 plain(R"((?:[\w.~@+!:=,/-]|%[[:xdigit:]]{2})*)");
  static const RE2 way_out(R"((?i)(?:^|/|%2f)(?:\.|%2e){2}(?:$|/|%)|//|%(?:25|5c|[01]))");
  return RE2::FullMatch(path, plain) && !RE2::PartialMatch(path, way_out);
}

void send_answer(int socket, const GatewayAnswer& answer, bool has_body) {
  send_whole(socket, fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n", answer.status,
                                 answer.status == 200 ? "OK" : "Not Served", answer.content_type,
                                 file_size(answer.body.path())));
  while (has_body && base::read_chunk(answer.body.get(), [&](std::string_view chunk) { send_whole(socket, chunk); })) {
  }
}

}  // namespace

GatewayServer::GatewayServer(int listener, Handler handler)
    : listener_(listener), handler_(std::move(handler)), acceptor_([this] { accept_connections(); }) {}

GatewayServer::~GatewayServer() {
  shutdown(listener_, SHUT_RDWR);
  acceptor_.join();
  for (const Connection& connection : connections_) shutdown(connection.socket.get(), SHUT_RDWR);
}

void GatewayServer::accept_connections() {
  for (;;) {
    const int accepted = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC);
    if (accepted < 0 && errno == EINVAL) return;
    connections_.remove_if([](const Connection& connection) { return connection.has_ended.load(); });
    if (accepted < 0) {
      std::this_thread::sleep_for(base::Deadline::k_poll_interval);
      continue;
    }
    base::Fd socket(accepted, "socket");
    if (connections_.size() == k_max_connections) continue;
    const int on = 1;
    setsockopt(accepted, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    Connection& connection = connections_.emplace_back();
    connection.socket = std::move(socket);
    connection.thread = std::jthread([this, &connection] {
      serve(connection.socket.get());
      shutdown(connection.socket.get(), SHUT_RDWR);
      connection.has_ended = true;
    });
  }
}

void GatewayServer::serve(int socket) const try {
  static const RE2 request_line(R"(^(GET|HEAD) /([^\s?]*)\S* HTTP/1\.[01]\r\n)", RE2::Latin1);
  static const RE2 accept_header(R"((?i)\naccept: *([ -~]*)\r)", RE2::Latin1);
  std::string received;
  while (const auto head = next_head(socket, received)) {
    std::string method;
    GatewayRequest request;
    if (!RE2::PartialMatch(*head, request_line, &method, &request.path)) return send_answer(socket, {405}, false);
    RE2::PartialMatch(*head, accept_header, &request.accept);
    send_answer(socket, stays_below(request.path) ? handler_(request) : GatewayAnswer{400}, method == "GET");
  }
} catch (const std::exception&) {
  // The job hung up, which is its own affair.
  return;
}

}  // namespace proofgate::supply
