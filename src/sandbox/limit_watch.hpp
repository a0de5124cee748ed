#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "sandbox/cgroup.hpp"

namespace proofgate::sandbox {

// Notices when a sandbox passes a limit, and then throws evidence::Inconclusive.
class LimitWatch {
 public:
  // `scratch` is the sandbox's own file system. `host_folders` are those outside it that jobs can write to, all on one
  // disk.
  LimitWatch(const Limits& limits, fs::path scratch, std::vector<fs::path> host_folders);

  // Null where memory and tasks can only be sampled.
  const Cgroup* cgroup() const { return cgroup_.get(); }
  // For people: each limit, and whether the kernel enforces it.
  std::string describe() const;

  void count_output(std::size_t bytes);
  // While a job runs, as often as the caller likes. `first_process` is the head of its process namespace.
  void sample(pid_t first_process);
  // After a job, however it ended.
  void check_final();

 private:
  using Clock = std::chrono::steady_clock;

  void check_counters() const;
  void check_processes(pid_t first_process) const;
  std::uint64_t check_host_disk() const;
  void check_host_folders();
  void require_memory(bool within_limit) const;
  void require_tasks(bool within_limit) const;
  void require_disk(bool within_limit) const;

  Limits limits_;
  fs::path scratch_;
  std::vector<fs::path> host_folders_;
  // The free space below which the host's folders may have passed the limit since their last walk.
  std::uint64_t walk_below_bytes_ = 0;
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
