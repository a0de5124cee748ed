#pragma once

#include <sys/types.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/environment.hpp"
#include "base/fd.hpp"

namespace proofgate::base {

// Arguments or variables laid out for execve before a fork, since the child of a threaded process may not allocate.
class ExecList {
 public:
  explicit ExecList(std::vector<std::string> items);
  explicit ExecList(const Environment& environment);
  ExecList(const ExecList&) = delete;
  ExecList& operator=(const ExecList&) = delete;

  char* const* get() const { return pointers_.data(); }

 private:
  std::vector<std::string> items_;
  std::vector<char*> pointers_;
};

// In a forked child: makes `descriptors` its 0, 1, 2 and so on, lets exec close all others, and resets signals.
bool prepare_for_exec(std::span<int> descriptors) noexcept;

struct Watch {
  int descriptor;
  std::function<void(std::string_view)> consume;
};

// A child process. Destruction kills it and its process group.
class Child {
 public:
  explicit Child(pid_t pid);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Feeds the watches until the child has ended, and returns its exit code, or 128 plus the signal.
  // `tick` runs at least once per Deadline::k_poll_interval.
  int wait(const std::vector<Watch>& watches, const Deadline& deadline, const std::function<void()>& tick = {});

 private:
  int kill_and_reap() noexcept;

  pid_t pid_;
};

Fd open_pidfd(pid_t pid);

}  // namespace proofgate::base
