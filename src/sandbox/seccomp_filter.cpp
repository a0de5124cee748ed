#include "sandbox/seccomp_filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "base/error.hpp"

namespace proofgate::sandbox {
namespace {

// Kernel surface that no build needs: keys, other processes' memory, mounts, namespaces and administration.
constexpr std::array k_forbidden_calls{"keyctl",
                                       "add_key",
                                       "request_key",
                                       "ptrace",
                                       "process_vm_readv",
                                       "process_vm_writev",
                                       "pidfd_getfd",
                                       "bpf",
                                       "userfaultfd",
                                       "perf_event_open",
                                       "mount",
                                       "umount2",
                                       "pivot_root",
                                       "chroot",
                                       "move_mount",
                                       "open_tree",
                                       "fsopen",
                                       "fsconfig",
                                       "fsmount",
                                       "fspick",
                                       "mount_setattr",
                                       "unshare",
                                       "setns",
                                       "open_by_handle_at",
                                       "kexec_load",
                                       "kexec_file_load",
                                       "init_module",
                                       "finit_module",
                                       "delete_module",
                                       "swapon",
                                       "swapoff",
                                       "reboot",
                                       "syslog",
                                       "acct",
                                       "quotactl"};

// A filter cannot see into these. "No such call" makes glibc and libuv fall back to calls that it can.
constexpr std::array k_hidden_calls{"clone3", "io_uring_setup", "io_uring_enter", "io_uring_register"};

void require_seccomp(int result) {
  if (result != 0) base::throw_errno("cannot build the seccomp filter", -result);
}

std::string compile_filter() {
  const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
  // Always an error number and never a kill: Node tries io_uring at start, whatever its settings.
  const auto refuse = [&](const char* call, int number, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    require_seccomp(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(number), seccomp_syscall_resolve_name(call),
                                           conditions.size(), conditions.begin()));
  };
  for (const char* call : k_forbidden_calls) refuse(call, EPERM);
  for (const char* call : k_hidden_calls) refuse(call, ENOSYS);

  // The kernel ignores the upper half of an int argument, so the filter must too.
  constexpr scmp_datum_t k_int_bits = 0xFFFFFFFF;
  refuse("clone", EPERM, {{0, SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER}});
  refuse("ioctl", EPERM, {{1, SCMP_CMP_MASKED_EQ, k_int_bits, TIOCSTI}});
  refuse("ioctl", EPERM, {{1, SCMP_CMP_MASKED_EQ, k_int_bits, TIOCLINUX}});
  // A network namespace does not cut this way to a virtual machine's host.
  refuse("socket", EPERM, {{0, SCMP_CMP_MASKED_EQ, k_int_bits, AF_VSOCK}});

  const base::Fd file = base::Fd::in_memory("");
  require_seccomp(seccomp_export_bpf(filter.get(), file.get()));
  lseek(file.get(), 0, SEEK_SET);
  return base::read_all(file.get(), 1 << 20, "the seccomp filter");
}

}  // namespace

base::Fd seccomp_filter() {
  static const std::string program = compile_filter();
  return base::Fd::in_memory(program);
}

}  // namespace proofgate::sandbox
