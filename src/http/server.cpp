#include "http/server.hpp"

// Beast 1.81 asserts, wrongly, that the last chunk of an empty body arrives in one piece.
#define BOOST_DISABLE_ASSERTS

#include <malloc.h>
#include <netinet/tcp.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/status.hpp>
#include <deque>
#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"
#include "http/quota.hpp"
#include "http/request_parser.hpp"

namespace proofgate::http {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::awaitable;
using asio::use_awaitable;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t k_read_bytes = 16 << 10;
constexpr int k_max_unsent_bytes = 64 << 10;
// Even work that never waits takes milliseconds on a body past this size.
constexpr std::size_t k_max_immediate_body_bytes = 32 << 10;

std::string http_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &parts))};
}

std::string response_head(const Response& response, bool keep_alive, bool is_chunked = false) {
  std::string head = fmt::format(
      "HTTP/1.1 {} {}\r\nDate: {}\r\nContent-Type: {}\r\nCache-Control: {}\r\nX-Content-Type-Options: nosniff\r\n"
      "Connection: {}\r\n",
      response.status, std::string_view(obsolete_reason(beast::http::int_to_status(response.status))), http_date(),
      response.content_type, response.cache_control, keep_alive ? "keep-alive" : "close");
  if (is_chunked) head += "Transfer-Encoding: chunked\r\n";
  if (const auto length = response.stream ? response.length : response.body.size())
    head += fmt::format("Content-Length: {}\r\n", *length);
  for (const auto& [name, value] : response.headers) head += fmt::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

struct LaneThreads {
  LaneThreads(std::size_t count, std::size_t requests) : room(requests), threads(count) {}

  Quota room;
  asio::thread_pool threads;
};

struct Shared {
  ServerLimits limits;
  Site* site = nullptr;
  Quota connections{limits.connections, limits.connections_per_peer};
  Quota streams{limits.streams, std::min(limits.streams, limits.connections_per_peer / 2)};
  Quota in_progress{limits.connections};
  std::array<LaneThreads, 3>* lanes = nullptr;

  LaneThreads& lane(Lane which) const { return lanes->at(static_cast<std::size_t>(which) - 1); }
};

// Lives on one thread. Any failure of the socket is an exception, which ends the connection.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, Shared& shared)
      : socket_(std::move(socket)), watchdog_(socket_.get_executor()), shared_(shared) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  // glibc keeps what was freed, so the process would stay as large as its largest crowd of readers made it.
  ~Connection() {
    if (has_streamed_) malloc_trim(0);
  }

  static awaitable<void> run(std::shared_ptr<Connection> self) {
    self->socket_.set_option(tcp::no_delay(true));
    self->socket_.non_blocking(true);
    self->peer_ = self->socket_.remote_endpoint().address().to_string();
    self->watch();
    const Quota::Ticket ticket = self->shared_.connections.take(self->peer_);
    if (!ticket) {
      const Response busy = self->shared_.site->refuse(Refusal::busy, 0);
      co_await self->send(busy, false, true);
    }
    for (bool more = ticket != nullptr; more;) more = co_await self->exchange();
    co_await self->linger();
  }

 private:
  // One slow timer a connection costs less than setting one for every read and write.
  void watch() {
    watchdog_.expires_after(1s);
    watchdog_.async_wait([weak = weak_from_this()](error_code error) {
      const auto self = weak.lock();
      if (!self || error) return;
      if (Clock::now() < self->deadline_) return self->watch();
      std::ignore = self->socket_.close(error);
    });
  }

  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }

  // Returns whether the connection can take another request.
  awaitable<bool> exchange() {
    Request request{.peer = peer_};
    RequestParser parser(request);
    parser.header_limit(shared_.limits.head_bytes);
    Response response;
    Quota::Ticket in_progress;
    auto start = Clock::now();
    try {
      co_await read(parser, &RequestParser::is_header_done);
      start = Clock::now();
      in_progress = shared_.in_progress.take();
      response = co_await answer(request, parser);
    } catch (const Refused& refused) {
      response = shared_.site->refuse(refused.refusal, refused.limit);
      parser_failed_ = refused.refusal != Refusal::busy;
    }
    const Quota::Ticket live = response.is_live ? shared_.streams.take(peer_) : nullptr;
    if (response.is_live && !live) response = shared_.site->refuse(Refusal::busy, 0);
    shared_.site->record(request, response.status, duration_cast<std::chrono::microseconds>(Clock::now() - start));

    if (response.stream) {
      // Only chunks can show that a download of unknown length was broken off.
      const bool is_chunked = parser.takes_chunks() && !response.length && !response.is_live;
      co_await pump(std::move(response), is_chunked);
      co_return false;
    }
    const bool keep_alive = !parser_failed_ && parser.is_done() && parser.keep_alive();
    co_await send(response, keep_alive, request.method != "HEAD");
    co_return keep_alive;
  }

  awaitable<Response> answer(Request& request, RequestParser& parser) {
    auto admission = shared_.site->admit(request);
    if (auto* early = std::get_if<Response>(&admission)) co_return std::move(*early);
    const Plan& plan = std::get<Plan>(admission);
    parser.limit_body(plan.max_body_bytes);
    if (!parser.is_done()) {
      if (request.header("expect")) co_await write("HTTP/1.1 100 Continue\r\n\r\n");
      co_await read(parser, &RequestParser::is_done);
    }
    if (plan.lane == Lane::immediate && request.body.size() <= k_max_immediate_body_bytes) {
      co_return plan.respond(request);
    }
    LaneThreads& lane = shared_.lane(std::max(plan.lane, Lane::storage));
    const Quota::Ticket ticket = lane.room.take();
    if (!ticket) throw Refused{Refusal::busy};
    deadline_ = Clock::time_point::max();
    co_return co_await asio::co_spawn(lane.threads, respond(plan, request), use_awaitable);
  }

  static awaitable<Response> respond(const Plan& plan, const Request& request) { co_return plan.respond(request); }

  awaitable<void> read(RequestParser& parser, bool (RequestParser::*is_enough)() const) {
    allow(shared_.limits.patience);
    while (!(parser.*is_enough)()) {
      error_code error = beast::http::error::need_more;
      if (input_.size() > 0) input_.consume(parser.put(input_.data(), error));
      if (!error) continue;
      const bool wants_more = error == beast::http::error::need_more;
      // Beast sets no bound on a chunk's own header, or on trailers.
      if (error == beast::http::error::header_limit || (wants_more && input_.size() > shared_.limits.head_bytes)) {
        throw Refused{Refusal::head_too_large, shared_.limits.head_bytes};
      }
      if (!wants_more) throw Refused{Refusal::malformed};
      input_.commit(co_await socket_.async_read_some(input_.prepare(k_read_bytes), use_awaitable));
    }
  }

  awaitable<void> write(std::string_view first, std::string_view second = {}, std::string_view third = {}) {
    allow(shared_.limits.patience);
    const std::array buffers{asio::buffer(first), asio::buffer(second), asio::buffer(third)};
    co_await asio::async_write(socket_, buffers, use_awaitable);
  }

  awaitable<void> send(const Response& response, bool keep_alive, bool with_body) {
    const std::string head = response_head(response, keep_alive);
    co_await write(head, with_body ? std::string_view(response.body) : std::string_view());
  }

  awaitable<void> pump(Response response, bool is_chunked) {
    has_streamed_ = true;
    // The kernel would otherwise hold megabytes for each slow reader, and still send them after a revocation.
    setsockopt(socket_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &k_max_unsent_bytes, sizeof k_max_unsent_bytes);
    const std::string head = response_head(response, false, is_chunked);
    co_await write(head);
    asio::steady_timer pause(socket_.get_executor());
    // A client may close its side once it has asked for a download.
    for (std::optional piece = std::move(response.body); piece && !(response.is_live && peer_has_left());) {
      if (!piece->empty()) co_await write_piece(std::exchange(*piece, {}), is_chunked);
      deadline_ = Clock::time_point::max();
      piece = co_await asio::co_spawn(shared_.lane(Lane::storage).threads, pull(response.stream), use_awaitable);
      if (!piece || !piece->empty()) continue;
      pause.expires_after(100ms);
      co_await pause.async_wait(use_awaitable);
    }
    if (is_chunked) co_await write_piece({}, true);
  }

  static awaitable<std::optional<std::string>> pull(const BodyStream& stream) { co_return stream(); }

  awaitable<void> write_piece(std::string piece, bool is_chunked) {
    const std::string size = is_chunked ? fmt::format("{:x}\r\n", piece.size()) : std::string();
    co_await write(size, piece, is_chunked ? std::string_view("\r\n") : std::string_view());
  }

  bool peer_has_left() {
    error_code error;
    socket_.read_some(input_.prepare(k_read_bytes), error);
    return error && error != asio::error::would_block;
  }

  // Closing with unread input resets the connection, and the peer may then never see the response.
  awaitable<void> linger() {
    socket_.shutdown(tcp::socket::shutdown_send);
    allow(1s);
    for (;;) co_await socket_.async_read_some(input_.prepare(k_read_bytes), use_awaitable);
  }

  tcp::socket socket_;
  asio::steady_timer watchdog_;
  Shared& shared_;
  std::string peer_;
  beast::flat_buffer input_;
  Clock::time_point deadline_;
  bool parser_failed_ = false;
  bool has_streamed_ = false;
};

}  // namespace

class Server::Implementation {
 public:
  Implementation(Address address, const ServerLimits& limits) : address_(std::move(address)), shared_{limits} {
    shared_.lanes = &lanes_;
    const tcp::endpoint endpoint(asio::ip::make_address(address_.host == "localhost" ? "127.0.0.1" : address_.host),
                                 address_.port);
    acceptor_.emplace(loops_.front(), endpoint);
    address_.port = acceptor_->local_endpoint().port();
  }

  // NOLINTNEXTLINE(bugprone-exception-escape): with threads that cannot be stopped, the process has to end.
  ~Implementation() {
    asio::post(loops_.front(), [this] { acceptor_->close(); });
    const auto give_up = Clock::now() + 2s;
    while (shared_.in_progress.taken() > 0 && Clock::now() < give_up) std::this_thread::sleep_for(10ms);
    for (asio::io_context& loop : loops_) loop.stop();
    threads_.clear();
    for (LaneThreads& lane : lanes_) lane.threads.stop();
    for (LaneThreads& lane : lanes_) lane.threads.join();
  }

  const Address& address() const { return address_; }

  void serve(Site& site) {
    shared_.site = &site;
    asio::co_spawn(loops_.front(), accept(), asio::detached);
    for (asio::io_context& loop : loops_) {
      threads_.emplace_back([&loop] {
        const auto work = asio::make_work_guard(loop);
        loop.run();
      });
    }
  }

 private:
  awaitable<void> accept() {
    asio::steady_timer pause(loops_.front());
    for (std::size_t turn = 0; acceptor_->is_open(); ++turn) {
      asio::io_context& loop = loops_.at(turn % loops_.size());
      tcp::socket socket(loop);
      try {
        co_await acceptor_->async_accept(socket, use_awaitable);
        asio::co_spawn(loop, Connection::run(std::make_shared<Connection>(std::move(socket), shared_)), asio::detached);
        continue;
      } catch (const boost::system::system_error&) {
        // Most likely out of descriptors, until some connection ends.
        pause.expires_after(50ms);
      }
      co_await pause.async_wait(use_awaitable);
    }
  }

  Address address_;
  Shared shared_;
  std::deque<asio::io_context> loops_{std::clamp(std::thread::hardware_concurrency(), 1U, 8U)};
  // In the order of Lane. Requests that may wait for minutes must leave connections for the others.
  std::array<LaneThreads, 3> lanes_{
      {{4, shared_.limits.connections}, {16, shared_.limits.connections / 4}, {16, shared_.limits.connections / 4}}};
  std::optional<tcp::acceptor> acceptor_;
  std::vector<std::jthread> threads_;
};

Server::Server(const Address& address, const ServerLimits& limits) try
    : implementation_(std::make_unique<Implementation>(address, limits)) {
} catch (const boost::system::system_error& error) {
  throw base::Error(fmt::format("cannot listen on {}: {}; give --listen a free port on an IP address of this machine",
                                address.url(), error.code().message()));
}

Server::~Server() = default;

const Address& Server::address() const { return implementation_->address(); }

void Server::serve(Site& site) { implementation_->serve(site); }

}  // namespace proofgate::http
