#include "sandbox/child_report.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "base/error.hpp"

namespace proofgate::sandbox {
namespace {

constexpr std::size_t k_max_descriptors = 8;

struct Packet {
  struct Body {
    const char* failed_step;
    int error;
    pid_t process;
  } body{};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(k_max_descriptors * sizeof(int))> control{};
  iovec data{&body, sizeof body};
  msghdr header{.msg_iov = &data, .msg_iovlen = 1};
};

}  // namespace

ChildReport::ChildReport() {
  std::array ends{-1, -1};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    base::throw_errno("cannot make a socket");
  parent_end_ = base::Fd(ends[0], "socket");
  const base::Fd low(ends[1], "socket");
  // Clear of the numbers that the child gives to its job's descriptors.
  child_end_ = base::Fd(fcntl(low.get(), F_DUPFD_CLOEXEC, 16), "cannot make a socket");
}

void ChildReport::require(bool succeeded, const char* step) const noexcept {
  if (succeeded) return;
  Packet packet{{step, errno, 0}};
  sendmsg(child_end_.get(), &packet.header, MSG_NOSIGNAL);
  _exit(1);
}

void ChildReport::send(pid_t process, std::span<const int> descriptors) const noexcept {
  Packet packet{{nullptr, 0, process}};
  if (!descriptors.empty()) {
    packet.header.msg_control = packet.control.data();
    packet.header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
    cmsghdr* rights = CMSG_FIRSTHDR(&packet.header);
    rights->cmsg_len = CMSG_LEN(descriptors.size_bytes());
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), descriptors.data(), descriptors.size_bytes());
  }
  require(sendmsg(child_end_.get(), &packet.header, MSG_NOSIGNAL) >= 0, "hand over the namespaces");
}

ChildReport::Received ChildReport::receive() {
  child_end_.close();
  Received received;
  for (;;) {
    Packet packet;
    packet.header.msg_control = packet.control.data();
    packet.header.msg_controllen = packet.control.size();
    if (TEMP_FAILURE_RETRY(recvmsg(parent_end_.get(), &packet.header, MSG_CMSG_CLOEXEC)) <= 0) break;
    if (packet.body.failed_step != nullptr) {
      received.failure =
          fmt::format("cannot {}: {}", packet.body.failed_step, std::generic_category().message(packet.body.error));
      continue;
    }
    received.process = packet.body.process;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.header)) {
      std::vector<int> numbers((rights->cmsg_len - CMSG_LEN(0)) / sizeof(int));
      std::memcpy(numbers.data(), CMSG_DATA(rights), numbers.size() * sizeof(int));
      for (const int number : numbers) received.descriptors.emplace_back(number, "descriptor");
    }
  }
  if (received.failure.empty() && received.process == 0) received.failure = "the set-up process was killed";
  return received;
}

}  // namespace proofgate::sandbox
