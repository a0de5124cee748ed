#include "sandbox/cgroup.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <mutex>

#include "base/error.hpp"
#include "base/path_lock.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "sandbox/cgroup_parent.hpp"

namespace proofgate::sandbox {
namespace {

const fs::path& cgroup_mount() {
  static const fs::path mount = "/sys/fs/cgroup";
  return mount;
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

std::optional<fs::path> find_version2_parent(const Limits& limits) {
  // The search may move us out of it.
  static const auto started_in = own_group("");
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  return started_in ? version2_parent(cgroup_mount(), *started_in, limits) : std::nullopt;
}

// A process that was killed leaves its empty groups behind. An owner in another process namespace seems dead too, but
// holds a lock; the id guards a group until that is taken.
void remove_abandoned_groups(const fs::path& parent) {
  static const RE2 name(R"(proofgate-(\d+)-.*)");
  for (const fs::path& group : base::list_folder(parent)) {
    pid_t owner = 0;
    if (!RE2::FullMatch(group.filename().string(), name, &owner) || kill(owner, 0) == 0 || errno != ESRCH) continue;
    if (const auto lock = base::lock_path(group, LOCK_EX | LOCK_NB)) rmdir(group.c_str());
  }
}

}  // namespace

std::unique_ptr<Cgroup> Cgroup::create(const Limits& limits) {
  const auto version2 = find_version2_parent(limits);
  const auto memory = version2 ? version2 : own_group("memory");
  const auto tasks = version2 ? version2 : own_group("pids");
  if (!memory || !tasks) return nullptr;

  const std::string name = fmt::format("proofgate-{}-{}", getpid(), base::random_uuid().substr(0, 8));
  std::unique_ptr<Cgroup> group(new Cgroup(*memory / name, *tasks / name));
  for (const fs::path& parent : {*memory, *tasks}) {
    remove_abandoned_groups(parent);
    if (mkdir((parent / name).c_str(), 0755) != 0 && errno != EEXIST) return nullptr;
    if (auto lock = base::lock_path(parent / name, LOCK_SH | LOCK_NB)) group->locks_.push_back(std::move(*lock));
  }
  group->set_up(limits);
  return group;
}

void Cgroup::set_up(const Limits& limits) {
  const bool unified = version() == 2;
  const std::string bytes = std::to_string(limits.memory_bytes);
  if (!write_cgroup_setting(memory_ / (unified ? "memory.max" : "memory.limit_in_bytes"), bytes) ||
      !write_cgroup_setting(tasks_ / "pids.max", std::to_string(limits.tasks))) {
    base::throw_errno("cannot set the limits of " + memory_.string());
  }
  // These files exist only where swap is accounted.
  if (unified) {
    write_cgroup_setting(memory_ / "memory.swap.max", "0");
    join_files_.push_back(base::Fd::open(memory_ / "cgroup.procs", O_WRONLY));
  } else {
    write_cgroup_setting(memory_ / "memory.memsw.limit_in_bytes", bytes);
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
