#pragma once

#include <memory>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/limits.hpp"

namespace proofgate::sandbox {

// A control group that holds one sandbox's jobs to their memory and task limits. We stay outside it, since the
// kernel may kill any member when memory runs out.
class Cgroup {
 public:
  // Null where this process may not make one.
  static std::unique_ptr<Cgroup> create(const Limits& limits);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  int version() const { return memory_ == tasks_ ? 2 : 1; }
  // A process with one thread joins by writing "0" to each of these.
  const std::vector<base::Fd>& join_files() const { return join_files_; }

  // From the kernel's counters. Either can be true although the job exits 0.
  bool ran_out_of_memory() const;
  bool ran_out_of_tasks() const;

 private:
  Cgroup(fs::path memory, fs::path tasks) : memory_(std::move(memory)), tasks_(std::move(tasks)) {}
  void set_up(const Limits& limits);

  // One folder for each controller in version 1, and the same for both in version 2.
  fs::path memory_;
  fs::path tasks_;
  std::vector<base::Fd> join_files_;
  // On the folders, to show that they are in use.
  std::vector<base::Fd> locks_;
};

}  // namespace proofgate::sandbox
