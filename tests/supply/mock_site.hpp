#pragma once

#include <netinet/in.h>
#include <sys/socket.h>

#include <mutex>
#include <thread>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::test {

// A web server on the host's loopback, which answers one request a connection.
class MockSite {
 public:
  struct Answer {
    int status = 200;
    std::string body;
    std::string headers;
  };

  explicit MockSite(std::function<Answer(const std::string& path, const std::string& head)> answer)
      : answer_(std::move(answer)) {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* plain = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_.get(), plain, size) != 0 || listen(listener_.get(), 64) != 0 ||
        getsockname(listener_.get(), plain, &size) != 0) {
      base::throw_errno("cannot listen");
    }
    url_ = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    thread_ = std::jthread([this] { serve(); });
  }
  MockSite(const MockSite&) = delete;
  MockSite& operator=(const MockSite&) = delete;
  ~MockSite() { shutdown(listener_.get(), SHUT_RDWR); }

  const std::string& url() const { return url_; }
  std::vector<std::string> paths_asked() const {
    const std::scoped_lock lock(mutex_);
    return paths_;
  }

 private:
  void serve() {
    for (int accepted = 0; (accepted = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
      const base::Fd connection(accepted, "socket");
      std::string head;
      while (!head.contains("\r\n\r\n") && base::read_chunk(accepted, [&](std::string_view bytes) { head += bytes; })) {
      }
      const std::string path(base::cut(base::cut(head, " ").second, " ").first);
      {
        const std::scoped_lock lock(mutex_);
        paths_.push_back(path);
      }
      const auto [status, body, headers] = answer_(path, head);
      const std::string text = fmt::format("HTTP/1.1 {} X\r\nConnection: close\r\n{}Content-Length: {}\r\n\r\n{}",
                                           status, headers, body.size(), body);
      send(accepted, text.data(), text.size(), MSG_NOSIGNAL);
    }
  }

  std::function<Answer(const std::string&, const std::string&)> answer_;
  base::Fd listener_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"};
  std::string url_;
  mutable std::mutex mutex_;
  std::vector<std::string> paths_;
  std::jthread thread_;
};

}  // namespace proofgate::test
