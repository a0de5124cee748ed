#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "sandbox/cgroup.hpp"

namespace proofgate::sandbox {

// Notices when a sandbox passes a limit, and then throws evidence::Inconclusive.
class LimitWatch {
 public:
  // `scratch` is the sandbox's own file system. `host_folder` is one outside it that jobs can write to.
  LimitWatch(const Limits& limits, fs::path scratch, std::optional<fs::path> host_folder);

  // Null where memory and tasks can only be sampled.
  const Cgroup* cgroup() const { return cgroup_.get(); }
  // For people: each limit, and whether the kernel enforces it.
  std::string describe() const;

  void count_output(std::size_t bytes);
  // While a job runs, as often as the caller likes. `first_process` is the head of its process namespace.
  void sample(pid_t first_process);
  // After a job, however it ended.
  void check_final() const;

 private:
  using Clock = std::chrono::steady_clock;

  void check_counters() const;
  void check_processes(pid_t first_process) const;
  void check_host_folder() const;
  void require_memory(bool within_limit) const;
  void require_tasks(bool within_limit) const;
  void require_disk(bool within_limit) const;

  Limits limits_;
  fs::path scratch_;
  std::optional<fs::path> host_folder_;
  std::unique_ptr<Cgroup> cgroup_;
  std::uint64_t output_bytes_ = 0;
  Clock::time_point next_sample_ = Clock::now();
  Clock::time_point next_folder_walk_ = Clock::now();
};

// The size of the scratch file system. A full tmpfs keeps no count of refused writes, so it gets room above the
// limit, in which a sample sees the excess before a write fails.
std::uint64_t scratch_capacity(const Limits& limits);
std::uint64_t scratch_inodes(const Limits& limits);

}  // namespace proofgate::sandbox
