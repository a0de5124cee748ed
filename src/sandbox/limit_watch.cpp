#include "sandbox/limit_watch.hpp"

#include <re2/re2.h>
#include <sys/statvfs.h>

#include <fstream>

#include "base/text.hpp"
#include "evidence/reason.hpp"

namespace proofgate::sandbox {
namespace {

using namespace std::chrono_literals;
using evidence::Inconclusive;
using evidence::Reason;

// A file that is open and has no name escapes a walk, so the disk itself is watched too.
constexpr std::uint64_t k_least_free_bytes = 128 * base::k_mib;

std::uint64_t max_scratch_bytes(const Limits& limits) { return std::min(limits.disk_bytes, limits.memory_bytes); }

std::uint64_t max_files(const Limits& limits) {
  return std::max<std::uint64_t>(max_scratch_bytes(limits) / 4096, 10'000);
}

struct statvfs file_system_of(const fs::path& folder) {
  struct statvfs disk{};
  if (statvfs(folder.c_str(), &disk) != 0) base::throw_errno("cannot measure the sandbox's disk");
  return disk;
}

struct ProcessUsage {
  std::uint64_t tasks = 0;
  std::uint64_t memory_bytes = 0;
};

ProcessUsage sum_usage(const fs::path& proc) {
  ProcessUsage usage;
  for (const fs::path& process : base::list_folder(proc)) {
    if (!base::parse_number<int>(process.filename().native())) continue;
    // A stream, because the process may end at any moment.
    std::ifstream status(process / "status");
    for (std::string line; std::getline(status, line);) {
      const auto [name, rest] = base::cut(line, ":");
      const auto value = base::parse_number<std::uint64_t>(base::cut(base::trim(rest), " ").first).value_or(0);
      if (name == "Threads") usage.tasks += value;
      if (name == "RssAnon" || name == "RssShmem" || name == "VmSwap") usage.memory_bytes += value * 1024;
    }
  }
  return usage;
}

}  // namespace

std::uint64_t scratch_capacity(const Limits& limits) { return max_scratch_bytes(limits) + 512 * base::k_mib; }

std::uint64_t scratch_inodes(const Limits& limits) { return max_files(limits) + 100'000; }

LimitWatch::LimitWatch(const Limits& limits, fs::path scratch, std::vector<fs::path> host_folders)
    : limits_(limits),
      scratch_(std::move(scratch)),
      host_folders_(std::move(host_folders)),
      cgroup_(Cgroup::create(limits)) {}

std::string LimitWatch::describe() const {
  return fmt::format("{} of memory and {} tasks ({}), {} of disk, {} of output",
                     base::format_bytes(limits_.memory_bytes), limits_.tasks,
                     cgroup_ ? fmt::format("cgroup v{}", cgroup_->version())
                             : "not enforced by the kernel, only sampled: no cgroup can be made here",
                     base::format_bytes(limits_.disk_bytes), base::format_bytes(limits_.output_bytes));
}

void LimitWatch::require_memory(bool within_limit) const {
  if (within_limit) return;
  throw Inconclusive(Reason::memory_limit_exceeded, "The run needed more than {} of memory; raise limits.memory_mib.",
                     base::format_bytes(limits_.memory_bytes));
}

void LimitWatch::require_tasks(bool within_limit) const {
  if (within_limit) return;
  throw Inconclusive(Reason::process_limit_exceeded,
                     "The run needed more than {} processes and threads; raise limits.tasks.", limits_.tasks);
}

void LimitWatch::require_disk(bool within_limit) const {
  if (within_limit) return;
  throw Inconclusive(Reason::disk_limit_exceeded, "The run wrote more than {} or {} files; raise limits.disk_mib.",
                     base::format_bytes(limits_.disk_bytes), max_files(limits_));
}

void LimitWatch::count_output(std::size_t bytes) {
  output_bytes_ += bytes;
  if (output_bytes_ <= limits_.output_bytes) return;
  throw Inconclusive(Reason::output_limit_exceeded, "The run printed more than {}; raise limits.output_mib.",
                     base::format_bytes(limits_.output_bytes));
}

void LimitWatch::check_counters() const {
  const struct statvfs disk = file_system_of(scratch_);
  const std::uint64_t bytes = (disk.f_blocks - disk.f_bfree) * disk.f_frsize;
  require_disk(bytes <= limits_.disk_bytes && disk.f_files - disk.f_ffree <= max_files(limits_));
  require_memory(bytes <= limits_.memory_bytes);
  if (!cgroup_) return;
  require_memory(!cgroup_->ran_out_of_memory());
  require_tasks(!cgroup_->ran_out_of_tasks());
}

void LimitWatch::check_processes(pid_t first_process) const {
  const ProcessUsage usage = sum_usage(fmt::format("/proc/{}/root/proc", first_process));
  require_memory(usage.memory_bytes <= limits_.memory_bytes);
  require_tasks(usage.tasks <= limits_.tasks);
}

std::uint64_t LimitWatch::check_host_disk() const {
  const struct statvfs disk = file_system_of(host_folders_.front());
  const std::uint64_t free_bytes = disk.f_bavail * disk.f_frsize;
  if (free_bytes >= k_least_free_bytes) return free_bytes;
  throw Inconclusive(Reason::disk_limit_exceeded,
                     "The disk that holds the cache has less than {} free; make room, or run `proofgate gc`.",
                     base::format_bytes(k_least_free_bytes));
}

void LimitWatch::check_host_folders() {
  const std::uint64_t free_bytes = check_host_disk();
  std::uint64_t bytes = 0;
  for (const fs::path& folder : host_folders_) bytes += base::disk_usage(folder);
  require_disk(bytes <= limits_.disk_bytes);
  walk_below_bytes_ = free_bytes - std::min(free_bytes, limits_.disk_bytes - bytes);
  next_folder_walk_ = Clock::now() + 5s;
}

void LimitWatch::sample(pid_t first_process) {
  const auto start = Clock::now();
  if (start < next_sample_) return;
  next_sample_ = start + 40ms;
  check_counters();
  if (!cgroup_) check_processes(first_process);
  if (!host_folders_.empty() && (start >= next_folder_walk_ || check_host_disk() < walk_below_bytes_))
    check_host_folders();
}

void LimitWatch::check_final() {
  check_counters();
  if (!host_folders_.empty()) check_host_folders();
}

}  // namespace proofgate::sandbox
