#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "sandbox/bubblewrap.hpp"
#include "sandbox/diagnosis.hpp"
#include "sandbox/identity.hpp"
#include "sandbox/seccomp_filter.hpp"
#include "sandbox/stub_resolver.hpp"

namespace proofgate::sandbox {
namespace {

std::vector<fs::path> host_paths(const Layout& layout) {
  std::vector<fs::path> paths;
  paths.reserve(layout.mounts.size() + 1);
  for (const auto& [inside, source] : layout.mounts) paths.push_back(source);
  if (layout.work != WorkFolder::empty) paths.push_back(layout.work_source);
  return paths;
}

// bubblewrap reports an exit code only for a job that it really started, so its own failure never passes for one.
std::optional<int> reported_exit_code(std::string_view status) {
  for (const std::string_view line : base::lines(status)) {
    const Json event = Json::parse(line, nullptr, false);
    if (const Json& code = base::member(event, "exit-code"); code.is_number_integer()) return code.get<int>();
  }
  return std::nullopt;
}

// Only a pipe's owner can open it again by a name such as /dev/stdout.
base::Pipe output_pipe() {
  base::Pipe pipe;
  const Identity job = job_identity();
  if (fchown(pipe.write_end.get(), job.user, job.group) != 0) base::throw_errno("cannot hand a pipe to the job");
  return pipe;
}

}  // namespace

Sandbox::Sandbox(const Layout& layout, const Limits& limits)
    : bubblewrap_(bubblewrap_arguments(layout)),
      namespaces_(host_paths(layout), layout.work, limits),
      limits_(limits, namespaces_.scratch(),
              layout.work == WorkFolder::shared ? std::optional(layout.work_source) : std::nullopt) {
  furnish(namespaces_.scratch(), layout);
}

std::vector<std::string> Sandbox::command_line(const Job& job) const {
  base::Environment environment = job.environment;
  environment.insert(
      {{"HOME", k_home_folder}, {"PATH", k_system_path}, {"USER", "runner"}, {"LANG", "C.UTF-8"}, {"TZ", "UTC"}});
  std::vector<std::string> arguments = bubblewrap_;
  for (const auto& [name, value] : environment) arguments.insert(arguments.end(), {"--setenv", name, value});
  const std::string folder = job.folder.empty() ? k_work_folder : fmt::format("{}/{}", k_work_folder, job.folder);
  arguments.insert(arguments.end(), {"--chdir", folder, "--"});
  arguments.insert(arguments.end(), job.arguments.begin(), job.arguments.end());
  return arguments;
}

void Sandbox::answer_name_lookups() {
  for (std::string& name : refuse_name_lookups(namespaces_.resolver_socket())) {
    if (names_looked_up_.size() < 100) names_looked_up_.insert(std::move(name));
  }
}

int Sandbox::run(const Job& job, const JobOutput& output, const base::Deadline& deadline) {
  const base::Fd no_input = base::Fd::open("/dev/null", O_RDONLY);
  const base::Fd filter = seccomp_filter();
  base::Pipe out = output_pipe();
  base::Pipe errors = output_pipe();
  base::Pipe status;
  const pid_t pid = namespaces_.spawn(command_line(job),
                                      {job.input_descriptor.value_or(no_input.get()), out.write_end.get(),
                                       errors.write_end.get(), filter.get(), status.write_end.get()},
                                      limits_.cgroup());
  base::Child child(pid);
  for (base::Pipe* pipe : {&out, &errors, &status}) pipe->write_end.close();

  std::string status_text;
  std::string first_errors;
  const auto pass_on = [&](evidence::Stream stream, std::string_view chunk) {
    limits_.count_output(chunk.size());
    output.write(stream, chunk);
  };
  child.wait({{out.read_end.get(), [&](std::string_view chunk) { pass_on(evidence::Stream::output, chunk); }},
              {errors.read_end.get(),
               [&](std::string_view chunk) {
                 if (first_errors.empty()) first_errors = base::head(chunk, 300);
                 pass_on(evidence::Stream::errors, chunk);
               }},
              {status.read_end.get(), [&](std::string_view chunk) { status_text += chunk; }}},
             deadline, [&] {
               answer_name_lookups();
               limits_.sample(pid);
               if (output.tick) output.tick();
             });
  limits_.check_final();
  const auto exit_code = reported_exit_code(status_text);
  if (!exit_code) throw_unavailable(base::printable(base::trim(first_errors)));
  return *exit_code;
}

Captured run_captured(Sandbox& sandbox, const Job& job, const base::Deadline& deadline) {
  constexpr std::size_t k_kept_bytes = 64 * 1024;
  std::string text;
  // Programs put the cause first or last, so it is the middle that goes.
  const auto keep = [&](evidence::Stream, std::string_view chunk) {
    text += chunk;
    if (text.size() > k_kept_bytes) text.erase(k_kept_bytes / 2, text.size() - k_kept_bytes);
  };
  const int exit_code = sandbox.run(job, {keep}, deadline);
  return {exit_code, base::printable(base::trim(text))};
}

}  // namespace proofgate::sandbox
