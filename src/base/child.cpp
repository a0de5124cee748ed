#include "base/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace proofgate::base {
namespace {

std::vector<std::string> assignments(const Environment& environment) {
  std::vector<std::string> result;
  result.reserve(environment.size());
  for (const auto& [name, value] : environment) result.push_back(fmt::format("{}={}", name, value));
  return result;
}

}  // namespace

ExecList::ExecList(std::vector<std::string> items) : items_(std::move(items)) {
  for (std::string& item : items_) {
    if (item.contains('\0')) throw UsageError("a command or variable holds a NUL character; remove it");
    pointers_.push_back(item.data());
  }
  pointers_.push_back(nullptr);
}

ExecList::ExecList(const Environment& environment) : ExecList(assignments(environment)) {}

bool prepare_for_exec(std::span<int> descriptors) noexcept {
  const int count = static_cast<int>(descriptors.size());
  // Move them all clear of the target numbers first, so that none overwrites another.
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, count);
  for (int target = 0; target < count; ++target) {
    if (dup2(descriptors[target], target) < 0) return false;
  }
  for (const int number : {SIGPIPE, SIGINT, SIGQUIT, SIGTERM, SIGHUP}) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  return sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && close_range(count, ~0U, CLOSE_RANGE_CLOEXEC) == 0;
}

Fd open_pidfd(pid_t pid) { return {syscall(SYS_pidfd_open, pid, 0), "cannot watch a process"}; }

Child::Child(pid_t pid) : pid_(pid) {
  if (pid < 0) throw_errno("cannot start a process");
}

Child::~Child() {
  if (pid_ > 0) kill_and_reap();
}

int Child::kill_and_reap() noexcept {
  // Until it is reaped the child keeps its id, so neither signal can reach a stranger.
  kill(pid_, SIGKILL);
  kill(-pid_, SIGKILL);
  int status = 0;
  const bool reaped = TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0)) == pid_;
  pid_ = 0;
  if (!reaped) return -1;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int Child::wait(const std::vector<Watch>& watches, const Deadline& deadline, const std::function<void()>& tick) {
  const Fd ended = open_pidfd(pid_);
  std::vector<pollfd> polled;
  polled.reserve(watches.size() + 1);
  for (const Watch& watch : watches) polled.push_back({watch.descriptor, POLLIN, 0});
  polled.push_back({ended.get(), POLLIN, 0});

  for (;;) {
    deadline.check();
    if (tick) tick();
    const bool had_ended = polled.back().revents != 0;
    if (poll(polled.data(), polled.size(), Deadline::k_poll_interval.count()) < 0) {
      if (errno == EINTR) continue;
      throw_errno("cannot wait for a process");
    }
    bool more = false;
    for (std::size_t index = 0; index < watches.size(); ++index) {
      if (polled[index].revents == 0) continue;
      more = true;
      if (!read_chunk(polled[index].fd, watches[index].consume)) polled[index].fd = -1;
    }
    if (had_ended && !more) break;
  }
  const int exit_code = kill_and_reap();
  if (exit_code < 0) throw_errno("cannot learn how a process ended");
  return exit_code;
}

}  // namespace proofgate::base
