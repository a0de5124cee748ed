#include "sandbox/cgroup_parent.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "base/fd.hpp"
#include "base/text.hpp"

namespace proofgate::sandbox {
namespace {

// A child may start another while it is being moved.
constexpr int k_max_rounds_of_moves = 5;

std::string setting_of(const fs::path& file) {
  return std::string(base::trim(base::read_file_if_present(file).value_or("")));
}

bool has_our_controllers(const fs::path& file) {
  const std::string text = setting_of(file);
  const auto names = base::split(text, ' ');
  return base::contains(names, "memory") && base::contains(names, "pids");
}

bool can_hold_sandboxes(const fs::path& group) {
  return access((group / "cgroup.procs").c_str(), W_OK) == 0 && has_our_controllers(group / "cgroup.subtree_control");
}

// Nothing for a process that has ended.
std::optional<pid_t> parent_of_process(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  pid_t parent = 0;
  for (std::string line; std::getline(status, line);) {
    if (RE2::FullMatch(line, R"(PPid:\s+(\d+))", &parent)) return parent;
  }
  return std::nullopt;
}

// Process 0 stands for one that this namespace cannot see.
bool is_a_stranger(std::string_view listed) {
  std::optional<pid_t> process = base::parse_number<pid_t>(listed).value_or(0);
  while (process && *process != 0 && *process != getpid()) process = parent_of_process(*process);
  return process == 0;
}

void make_room_in(const fs::path& own) {
  if (!has_our_controllers(own / "cgroup.controllers")) return;
  for (int round = 0; round < k_max_rounds_of_moves; ++round) {
    const std::string listing = setting_of(own / "cgroup.procs");
    const auto processes = base::lines(listing);
    if (std::ranges::any_of(processes, is_a_stranger)) return;
    mkdir((own / "supervisor").c_str(), 0755);
    for (const std::string_view process : processes) {
      write_cgroup_setting(own / "supervisor/cgroup.procs", fmt::format("{}\n", process));
    }
    if (write_cgroup_setting(own / "cgroup.subtree_control", "+memory +pids")) return;
  }
}

// systemd gives every unit a limit on tasks, which matters only where a sandbox's own is higher.
bool sets_a_limit(const fs::path& group, const Limits& limits) {
  for (const char* name : {"memory.max", "memory.high", "cpu.max", "io.max"}) {
    if (const std::string value = setting_of(group / name); !value.empty() && !value.starts_with("max")) return true;
  }
  return !setting_of(group / "cpuset.cpus").empty() ||
         base::parse_number<std::uint64_t>(setting_of(group / "pids.max")).value_or(limits.tasks) < limits.tasks;
}

}  // namespace

bool write_cgroup_setting(const fs::path& file, const std::string& value) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return descriptor >= 0 && write(base::Fd(descriptor, "setting").get(), value.data(), value.size()) >= 0;
}

std::optional<fs::path> version2_parent(const fs::path& mount, const fs::path& own, const Limits& limits) {
  if (!can_hold_sandboxes(own)) make_room_in(own);
  for (fs::path group = own; base::lies_within(group, mount); group = group.parent_path()) {
    if (can_hold_sandboxes(group)) return group;
    if (sets_a_limit(group, limits)) break;
  }
  return std::nullopt;
}

}  // namespace proofgate::sandbox
