#include "sandbox/cgroup.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace proofgate::sandbox {
namespace {

const fs::path& cgroup_mount() {
  static const fs::path mount = "/sys/fs/cgroup";
  return mount;
}

bool write_setting(const fs::path& file, const std::string& value) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CLOEXEC);
  return descriptor >= 0 && write(base::Fd(descriptor, "setting").get(), value.data(), value.size()) >= 0;
}

bool counter_is_raised(const fs::path& file, std::string_view name) {
  const std::string counters = base::read_file(file);
  for (const std::string_view line : base::lines(counters)) {
    if (const auto [key, value] = base::cut(line, " "); key == name) return value != "0";
  }
  return false;
}

// Our own group under a version 1 controller, or under version 2 when `controller` is empty.
std::optional<fs::path> own_group(std::string_view controller) {
  const fs::path mount = controller.empty() ? cgroup_mount() : cgroup_mount() / controller;
  const std::string groups = base::read_file_if_present("/proc/self/cgroup").value_or("");
  for (const std::string_view line : base::lines(groups)) {
    const auto [controllers, path] = base::cut(base::cut(line, ":").second, ":");
    if (controllers != controller) continue;
    // A container without a cgroup namespace sees its group at the mount itself.
    for (const fs::path& group : {path == "/" ? mount : mount / path.substr(1), mount}) {
      if (access((group / "cgroup.procs").c_str(), F_OK) == 0) return group;
    }
  }
  return std::nullopt;
}

bool has_our_controllers(const fs::path& file) {
  const std::string text = base::read_file_if_present(file).value_or("");
  const auto names = base::split(base::trim(text), ' ');
  return base::contains(names, "memory") && base::contains(names, "pids");
}

// Version 2 gives controllers only to the children of a group that holds no process itself.
std::optional<fs::path> find_version2_parent() {
  auto own = own_group("");
  if (!own) return std::nullopt;
  const std::string self = std::to_string(getpid());
  if (has_our_controllers(*own / "cgroup.controllers") && base::read_file(*own / "cgroup.procs") == self + "\n") {
    mkdir((*own / "supervisor").c_str(), 0755);
    if (write_setting(*own / "supervisor/cgroup.procs", self) &&
        write_setting(*own / "cgroup.subtree_control", "+memory +pids")) {
      return own;
    }
  }
  for (fs::path group = *own; group != cgroup_mount().parent_path(); group = group.parent_path()) {
    if (access((group / "cgroup.procs").c_str(), W_OK) == 0 && has_our_controllers(group / "cgroup.subtree_control")) {
      return group;
    }
  }
  return std::nullopt;
}

// A process that was killed leaves its empty groups behind.
void remove_abandoned_groups(const fs::path& parent) {
  static const RE2 name(R"(proofgate-(\d+)-.*)");
  for (const fs::path& group : base::list_folder(parent)) {
    pid_t owner = 0;
    if (RE2::FullMatch(group.filename().string(), name, &owner) && kill(owner, 0) != 0 && errno == ESRCH) {
      rmdir(group.c_str());
    }
  }
}

}  // namespace

std::unique_ptr<Cgroup> Cgroup::create(const Limits& limits) {
  static const auto version2 = find_version2_parent();
  const auto memory = version2 ? version2 : own_group("memory");
  const auto tasks = version2 ? version2 : own_group("pids");
  if (!memory || !tasks) return nullptr;

  const std::string name = fmt::format("proofgate-{}-{}", getpid(), base::random_uuid().substr(0, 8));
  std::unique_ptr<Cgroup> group(new Cgroup(*memory / name, *tasks / name));
  for (const fs::path& parent : {*memory, *tasks}) {
    remove_abandoned_groups(parent);
    if (mkdir((parent / name).c_str(), 0755) != 0 && errno != EEXIST) return nullptr;
  }
  group->set_up(limits);
  return group;
}

void Cgroup::set_up(const Limits& limits) {
  const bool unified = version() == 2;
  const std::string bytes = std::to_string(limits.memory_bytes);
  if (!write_setting(memory_ / (unified ? "memory.max" : "memory.limit_in_bytes"), bytes) ||
      !write_setting(tasks_ / "pids.max", std::to_string(limits.tasks))) {
    base::throw_errno("cannot set the limits of " + memory_.string());
  }
  // These files exist only where swap is accounted.
  if (unified) {
    write_setting(memory_ / "memory.swap.max", "0");
    join_files_.push_back(base::Fd::open(memory_ / "cgroup.procs", O_WRONLY));
  } else {
    write_setting(memory_ / "memory.memsw.limit_in_bytes", bytes);
    // Moving one thread skips a machine-wide lock that moving a process waits for.
    join_files_.push_back(base::Fd::open(memory_ / "tasks", O_WRONLY));
    join_files_.push_back(base::Fd::open(tasks_ / "tasks", O_WRONLY));
  }
}

Cgroup::~Cgroup() {
  rmdir(memory_.c_str());
  rmdir(tasks_.c_str());
}

bool Cgroup::ran_out_of_memory() const {
  return counter_is_raised(memory_ / (version() == 2 ? "memory.events" : "memory.oom_control"), "oom_kill");
}

bool Cgroup::ran_out_of_tasks() const { return counter_is_raised(tasks_ / "pids.events", "max"); }

}  // namespace proofgate::sandbox
