#include "sandbox/job_shell.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>

#include "base/text.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/seccomp_filter.hpp"

namespace proofgate::sandbox {
namespace {

// Descriptor 4 is the control socket. A line on it says that the next job is in its file.
constexpr const char* k_shell_loop = "trap : INT; while read -r _ <&4; do . /proofgate/job 4>&-; echo $? >&4; done";

std::string shell_word(std::string_view text) {
  if (text.contains('\0')) throw base::UsageError("a command or variable holds a NUL character; remove it");
  return fmt::format("'{}'", fmt::join(base::split(text, '\''), R"('\'')"));
}

std::string job_text(const Job& job) {
  const std::string folder = job.folder.empty() ? k_work_folder : fmt::format("{}/{}", k_work_folder, job.folder);
  base::Environment environment = job.environment;
  environment.insert({{"HOME", k_home_folder},
                      {"PATH", k_system_path},
                      {"PWD", folder},
                      {"USER", "runner"},
                      {"LANG", "C.UTF-8"},
                      {"TZ", "UTC"}});
  std::string text = fmt::format("cd {} || exit\n/usr/bin/env -i --", shell_word(folder));
  for (const auto& [name, value] : environment) text += " " + shell_word(fmt::format("{}={}", name, value));
  for (const std::string& argument : job.arguments) text += " " + shell_word(argument);
  return text + "\n";
}

// Only what is there now: a process that the job left behind may never stop writing.
void pass_on_waiting(const base::Pipe& pipe, evidence::Stream stream, const JobOutput& output) {
  int waiting = 0;
  if (ioctl(pipe.read_end.get(), FIONREAD, &waiting) != 0) base::throw_errno("cannot read a job's output");
  while (waiting > 0) {
    base::read_chunk(pipe.read_end.get(), [&](std::string_view chunk) {
      waiting -= static_cast<int>(chunk.size());
      output.write(stream, chunk);
    });
  }
}

}  // namespace

JobShell::JobShell(const Namespaces& namespaces, std::vector<std::string> bubblewrap, std::optional<int> input,
                   const Cgroup* cgroup)
    : job_file_(namespaces.scratch() / "proofgate/job") {
  // Only a pipe's owner can open it again by a name such as /dev/stdout.
  const Identity job = job_identity();
  for (const base::Pipe* pipe : {&output_, &errors_}) {
    if (fchown(pipe->write_end.get(), job.user, job.group) != 0) base::throw_errno("cannot hand a pipe to the job");
  }
  std::array ends{-1, -1};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) base::throw_errno("cannot make a socket");
  control_ = base::Fd(ends[0], "socket");
  const base::Fd shell_end(ends[1], "socket");
  const base::Fd no_input = base::Fd::open("/dev/null", O_RDONLY);
  const base::Fd filter = seccomp_filter();
  bubblewrap.insert(bubblewrap.end(), {"--as-pid-1", "--", "/bin/sh", "-c", k_shell_loop});
  first_process_ = namespaces.spawn(
      bubblewrap,
      {input.value_or(no_input.get()), output_.write_end.get(), errors_.write_end.get(), filter.get(), shell_end.get()},
      cgroup);
  child_.emplace(first_process_);
}

std::optional<int> JobShell::run(const Job& job, const JobOutput& output, const base::Deadline& deadline) {
  base::write_file(job_file_, job_text(job));
  // If the shell has ended, the answer below says so.
  send(control_.get(), "\n", 1, MSG_NOSIGNAL);
  std::array<pollfd, 3> polled{
      {{control_.get(), POLLIN, 0}, {output_.read_end.get(), POLLIN, 0}, {errors_.read_end.get(), POLLIN, 0}}};
  while (polled.front().revents == 0) {
    if (poll(polled.data(), polled.size(), base::Deadline::k_poll_interval.count()) < 0 && errno != EINTR)
      base::throw_errno("cannot wait for a job");
    pass_on_waiting(output_, evidence::Stream::output, output);
    pass_on_waiting(errors_, evidence::Stream::errors, output);
    // After the wait, so that a job which ends along with a cancellation gives no exit code.
    deadline.check();
    output.tick();
  }
  std::array<char, 16> answer{};
  recv(control_.get(), answer.data(), answer.size() - 1, MSG_DONTWAIT);
  return base::parse_number<int>(base::trim(answer.data()));
}

}  // namespace proofgate::sandbox
