#pragma once

#include <span>
#include <vector>

#include "base/fd.hpp"

namespace proofgate::sandbox {

// How a forked child tells us what it set up, or which step failed.
class ChildReport {
 public:
  ChildReport();

  // In the child. None of these allocates. `step` is a literal, and so has the same address in the parent.
  void require(bool succeeded, const char* step) const noexcept;
  void send(pid_t process, std::span<const int> descriptors = {}) const noexcept;

  struct Received {
    pid_t process = 0;
    std::vector<base::Fd> descriptors;
    // Empty when every step worked.
    std::string failure;
  };

  // In the parent. Waits until the children have exited or started another program.
  Received receive();

 private:
  base::Fd parent_end_;
  base::Fd child_end_;
};

}  // namespace proofgate::sandbox
