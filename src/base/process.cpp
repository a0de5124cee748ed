#include "base/process.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "base/child.hpp"
#include "base/text.hpp"

namespace proofgate::base {

std::string ProcessResult::complaint() const {
  const std::string text = printable(tail(trim(errors), 600));
  return text.empty() ? fmt::format("exit code {}", exit_code) : text;
}

pid_t start_process(const Command& command, std::array<int, 3> descriptors) {
  const std::string& name = command.arguments.at(0);
  const auto program = name.contains('/') ? std::optional<fs::path>(name) : find_program(name);
  if (!program) throw Error(fmt::format("{} is not installed, or not in PATH; install it and try again", name));

  const ExecList arguments(command.arguments);
  const ExecList environment(command.environment);
  const pid_t parent = getpid();
  const pid_t pid = fork();
  if (pid != 0) return pid;
  if (command.file_mask) umask(*command.file_mask);
  const rlimit file_limit{command.max_file_bytes.value_or(0), command.max_file_bytes.value_or(0)};
  if (setsid() > 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
      (!command.max_file_bytes || setrlimit(RLIMIT_FSIZE, &file_limit) == 0) && prepare_for_exec(descriptors) &&
      chdir(command.directory.c_str()) == 0) {
    execve(program->c_str(), arguments.get(), environment.get());
  }
  _exit(127);
}

ProcessResult run_process(const Command& command, const Deadline& deadline) {
  const std::string& name = command.arguments.at(0);
  const Fd input = Fd::in_memory(command.input);
  Pipe output;
  Pipe errors;
  Child child(start_process(
      command, {input.get(), command.output_descriptor.value_or(output.write_end.get()), errors.write_end.get()}));
  output.write_end.close();
  errors.write_end.close();

  ProcessResult result{};
  const auto collect_in = [&](std::string& text) {
    return [&](std::string_view chunk) {
      if (text.size() + chunk.size() > command.max_output_bytes) {
        throw OutputTooLarge(fmt::format("{} printed more than {}", name, format_bytes(command.max_output_bytes)));
      }
      text += chunk;
    };
  };
  result.exit_code = child.wait(
      {{output.read_end.get(), collect_in(result.output)}, {errors.read_end.get(), collect_in(result.errors)}},
      deadline);
  return result;
}

}  // namespace proofgate::base
