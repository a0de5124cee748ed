#include "sandbox/namespaces.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <net/if.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "sandbox/child_report.hpp"
#include "sandbox/diagnosis.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/limit_watch.hpp"

// Functions that take a ChildReport run in a forked child, and so make only system calls.
namespace proofgate::sandbox {
namespace {

struct Bind {
  std::string source;
  std::string target;
  bool is_folder;
  int tree = -1;
};

struct SetUpPlan {
  Identity job;
  std::string user_map;
  std::string group_map;
  std::string scratch_options;
  // In the order in which to try them.
  std::vector<std::string> overlay_options;
  std::vector<std::string> unprivileged_overlay_options;
  std::vector<Bind> binds;
};

bool write_whole(const char* path, std::string_view text) noexcept {
  const int file = open(path, O_WRONLY | O_CLOEXEC);
  return file >= 0 && write(file, text.data(), text.size()) >= 0 && close(file) == 0;
}

// Root needs no user namespace to mount, and with one it could not reach folders that only root may enter.
void leave_host_namespaces(const SetUpPlan& plan, const ChildReport& report) noexcept {
  if (!plan.job.dropped_from_root) {
    report.require(unshare(CLONE_NEWUSER) == 0, "make a user namespace");
    report.require(write_whole("/proc/self/setgroups", "deny") && write_whole("/proc/self/uid_map", plan.user_map) &&
                       write_whole("/proc/self/gid_map", plan.group_map),
                   "map the user into its namespace");
  }
  report.require(unshare(CLONE_NEWNS | CLONE_NEWNET) == 0, "make mount and network namespaces");
  report.require(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0, "keep our mounts from the host");
}

void mount_scratch(SetUpPlan& plan, const ChildReport& report) noexcept {
  // Host paths are taken first: some may lie below /tmp, which is about to be covered.
  for (Bind& bind : plan.binds) {
    // The C library has open_tree and move_mount only from 2.36.
    bind.tree = static_cast<int>(
        syscall(SYS_open_tree, AT_FDCWD, bind.source.c_str(), OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE));
    report.require(bind.tree >= 0, "open a folder for the sandbox");
  }
  report.require(mount("scratch", "/tmp", "tmpfs", MS_NOSUID | MS_NODEV, plan.scratch_options.c_str()) == 0,
                 "mount a tmpfs");
  for (const char* folder : {"/tmp/mounts", "/tmp/root", "/tmp/upper", "/tmp/overlay"}) {
    report.require(mkdir(folder, 0755) == 0, "make a folder");
  }
  for (const char* folder : {"/tmp/root/work", "/tmp/upper/work"}) {
    report.require(mkdir(folder, 0755) == 0 && chown(folder, plan.job.user, plan.job.group) == 0, "make a folder");
  }
  for (const Bind& bind : plan.binds) {
    const char* target = bind.target.c_str();
    const int made = bind.is_folder ? mkdir(target, 0755) : mknod(target, S_IFREG | 0644, 0);
    report.require((made == 0 || errno == EEXIST) &&
                       syscall(SYS_move_mount, bind.tree, "", AT_FDCWD, target, MOVE_MOUNT_F_EMPTY_PATH) == 0,
                   "mount a folder for the sandbox");
  }
  if (plan.overlay_options.empty()) return;
  // Renaming a lower folder takes redirects, which the kernel allows only to one who may set trusted attributes.
  const bool may_redirect = setxattr("/tmp/mounts", "trusted.probe", "", 0, 0) == 0;
  const auto mounts = [](const std::string& options) {
    return mount("root", "/tmp/root", "overlay", MS_NOSUID | MS_NODEV, options.c_str()) == 0;
  };
  report.require(std::ranges::any_of(may_redirect ? plan.overlay_options : plan.unprivileged_overlay_options, mounts),
                 "mount an overlay");
}

int open_resolver_on_loopback(const ChildReport& report) noexcept {
  const int resolver = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
  ifreq loopback{.ifr_ifrn = {"lo"}, .ifr_ifru = {.ifru_flags = IFF_UP}};
  report.require(resolver >= 0 && ioctl(resolver, SIOCSIFFLAGS, &loopback) == 0, "start the loopback interface");
  const sockaddr_in address{AF_INET, htons(53), {htonl(INADDR_LOOPBACK)}};
  report.require(bind(resolver, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "bind the resolver");
  return resolver;
}

int open_gateway_on_loopback(bool listens, const ChildReport& report) noexcept {
  const int gateway = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const sockaddr_in address{AF_INET, htons(k_gateway_port), {htonl(INADDR_LOOPBACK)}};
  report.require(
      gateway >= 0 && (!listens || (bind(gateway, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
                                    listen(gateway, SOMAXCONN) == 0)),
      "listen for the gateway");
  return gateway;
}

// Raw calls: the C library's versions signal threads that this child does not have.
bool drop_root(const Identity& job) noexcept {
  return syscall(SYS_setgroups, 0, nullptr) == 0 && syscall(SYS_setresgid, job.group, job.group, job.group) == 0 &&
         syscall(SYS_setresuid, job.user, job.user, job.user) == 0;
}

void confine_first_process(const Identity& job, const Cgroup* cgroup, rlim_t max_tasks, int supervisor,
                           const ChildReport& report) noexcept {
  report.require(setsid() > 0, "leave the terminal");
  if (cgroup != nullptr) {
    for (const base::Fd& file : cgroup->join_files()) report.require(write(file.get(), "0", 1) == 1, "join the cgroup");
  } else {
    // A backstop between samples, above the limit so that a sample sees the excess first.
    rlimit tasks{};
    getrlimit(RLIMIT_NPROC, &tasks);
    tasks.rlim_cur = tasks.rlim_max = std::min(tasks.rlim_max, 2 * max_tasks + 64);
    report.require(setrlimit(RLIMIT_NPROC, &tasks) == 0, "limit processes");
  }
  const rlimit no_core_dumps{0, 0};
  report.require(setrlimit(RLIMIT_CORE, &no_core_dumps) == 0, "turn off core dumps");
  // bubblewrap looks its child up by an id that only this namespace's /proc knows.
  report.require(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0, "mount /proc");
  report.require(!job.dropped_from_root || drop_root(job), "give up root");
  // After the change of user, which clears it. The poll covers a supervisor that died before this line.
  pollfd supervisor_ended{supervisor, POLLIN, 0};
  report.require(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && poll(&supervisor_ended, 1, 0) == 0, "tie the job to us");
}

void plan_overlay(const Layout& layout, SetUpPlan& plan) {
  const auto add_choice = [&](const char* folders) {
    plan.overlay_options.push_back(fmt::format("redirect_dir=on,lowerdir=/tmp/lower,{}", folders));
    plan.unprivileged_overlay_options.push_back(fmt::format("userxattr,lowerdir=/tmp/lower,{}", folders));
  };
  plan.binds.push_back({layout.work_source, "/tmp/lower", true});
  if (layout.changes) {
    const fs::path& disk = layout.changes->path();
    for (const char* folder : {"upper/work", "overlay"}) create_directories(disk / folder);
    give_to_job(disk / "upper/work");
    plan.binds.push_back({disk, "/tmp/disk", true});
    // Without `volatile`, the overlay's end would wait for all that is thrown away to be written.
    add_choice("upperdir=/tmp/disk/upper,workdir=/tmp/disk/overlay,volatile");
  }
  add_choice("upperdir=/tmp/upper,workdir=/tmp/overlay");
}

SetUpPlan plan_for(const Layout& layout, const Limits& limits) {
  const Identity job = job_identity();
  SetUpPlan plan{job, fmt::format("{0} {0} 1", job.user), fmt::format("{0} {0} 1", job.group),
                 fmt::format("size={},nr_inodes={},mode=755", scratch_capacity(limits), scratch_inodes(limits))};
  for (const auto& [inside, path] : layout.mounts)
    plan.binds.push_back({path, fmt::format("/tmp/mounts/{}", plan.binds.size()), is_directory(path)});
  if (layout.work == WorkFolder::overlay) plan_overlay(layout, plan);
  if (layout.work == WorkFolder::shared) plan.binds.push_back({layout.work_source, "/tmp/root/work", true});
  if (layout.layer_source) plan.binds.push_back({*layout.layer_source, "/tmp/root/layer", true});
  return plan;
}

}  // namespace

Namespaces::Namespaces(const Layout& layout, const Limits& limits) : limits_(limits) {
  SetUpPlan plan = plan_for(layout, limits);
  ChildReport report;
  const pid_t pid = fork();
  if (pid == 0) {
    leave_host_namespaces(plan, report);
    mount_scratch(plan, report);
    const std::array kept{open("/proc/self/ns/user", O_RDONLY), open("/proc/self/ns/mnt", O_RDONLY),
                          open("/proc/self/ns/net", O_RDONLY),  open("/tmp", O_RDONLY | O_DIRECTORY),
                          open_resolver_on_loopback(report),    open_gateway_on_loopback(layout.has_gateway, report)};
    report.send(getpid(), kept);
    _exit(0);
  }
  const base::Child child(pid);
  auto received = report.receive();
  if (!received.failure.empty()) throw_unavailable(received.failure);
  std::size_t next = 0;
  for (base::Fd* kept : {&user_, &mounts_, &network_, &scratch_, &resolver_, &gateway_}) {
    *kept = std::move(received.descriptors.at(next++));
  }
}

pid_t Namespaces::spawn(const std::vector<std::string>& arguments, std::vector<int> descriptors,
                        const Cgroup* cgroup) const {
  const base::ExecList argument_list(arguments);
  const base::ExecList no_variables(base::Environment{});
  const Identity job = job_identity();
  const base::Fd supervisor = base::open_pidfd(getpid());
  ChildReport report;

  const pid_t pid = fork();
  if (pid == 0) {
    report.require((job.dropped_from_root || setns(user_.get(), CLONE_NEWUSER) == 0) &&
                       setns(mounts_.get(), CLONE_NEWNS) == 0 && setns(network_.get(), CLONE_NEWNET) == 0,
                   "enter the sandbox's namespaces");
    // Only a new process can head a process namespace. CLONE_PARENT makes it the supervisor's own child.
    const long first = syscall(SYS_clone, CLONE_PARENT | CLONE_NEWPID | CLONE_NEWNS | SIGCHLD, 0, 0, 0, 0);
    report.require(first >= 0, "make a process namespace");
    if (first > 0) {
      report.send(static_cast<pid_t>(first));
      _exit(0);
    }
    confine_first_process(job, cgroup, limits_.tasks, supervisor.get(), report);
    report.require(base::prepare_for_exec(descriptors), "pass descriptors to the job");
    execve(arguments.front().c_str(), argument_list.get(), no_variables.get());
    report.require(false, "start bubblewrap");
  }
  const base::Child go_between(pid);
  const auto received = report.receive();
  if (received.failure.empty()) return received.process;
  if (received.process > 0) const base::Child reaped(received.process);
  throw_unavailable(received.failure);
}

}  // namespace proofgate::sandbox
