// Asks for a user namespace by each system call that gives one, and prints the kernel's answers.
#define _GNU_SOURCE
#include <errno.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static long by_unshare(void) { return syscall(SYS_unshare, CLONE_NEWUSER); }
static long by_clone(void) { return syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0); }

static long by_clone3(void) {
  struct clone_args arguments = {.flags = CLONE_NEWUSER, .exit_signal = SIGCHLD};
  return syscall(SYS_clone3, &arguments, sizeof arguments);
}

#ifdef __x86_64__
static long by_x32(void) { return syscall(__X32_SYSCALL_BIT | SYS_unshare, CLONE_NEWUSER); }

static long by_i386(void) {
  const int unshare_number = 310;
  int result;
  __asm__ volatile("int $0x80" : "=a"(result) : "a"(unshare_number), "b"(CLONE_NEWUSER));
  errno = -result;
  return result;
}
#endif

static void report(const char* name, long (*attempt)(void)) {
  if (fork() == 0) _exit(attempt() < 0 ? errno : 0);
  int status = 0;
  wait(&status);
  printf("%s: %s\n", name, WIFSIGNALED(status) ? "killed" : status == 0 ? "made" : strerrorname_np(WEXITSTATUS(status)));
}

int main(void) {
  report("unshare", by_unshare);
  report("clone", by_clone);
  report("clone3", by_clone3);
#ifdef __x86_64__
  report("x32", by_x32);
  report("i386", by_i386);
#endif
}
