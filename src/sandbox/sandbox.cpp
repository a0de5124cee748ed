#include "sandbox/sandbox.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/text.hpp"
#include "evidence/reason.hpp"
#include "sandbox/bubblewrap.hpp"
#include "sandbox/diagnosis.hpp"
#include "sandbox/stub_resolver.hpp"

namespace proofgate::sandbox {
namespace {

std::vector<fs::path> writable_host_folders(const Layout& layout) {
  std::vector<fs::path> folders;
  if (layout.work == WorkFolder::shared) folders.push_back(layout.work_source);
  if (layout.layer_source) folders.push_back(*layout.layer_source);
  if (layout.changes) folders.push_back(layout.changes->path());
  return folders;
}

std::pair<std::int64_t, std::int64_t> change_time(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) base::throw_errno("cannot look at the sandbox");
  return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

}  // namespace

Sandbox::Sandbox(const Layout& layout, const Limits& limits)
    : bubblewrap_(bubblewrap_arguments(layout)),
      changes_(layout.changes),
      namespaces_(layout, limits),
      limits_(limits, namespaces_.scratch(), writable_host_folders(layout)) {
  furnish(namespaces_.scratch(), layout);
  work_ = base::Fd::open(namespaces_.scratch() / "root/work", O_RDONLY | O_DIRECTORY);
  root_change_time_ = change_time(namespaces_.scratch() / "root");
}

std::unique_ptr<JobShell> Sandbox::start_shell(const Job& job) const {
  // An ordinary user's jobs own the root folder, and could make it writable. What they put there would lie above the
  // work folder for later stages, and a link would mislead bubblewrap. No job is running now.
  if (change_time(namespaces_.scratch() / "root") != root_change_time_) {
    throw evidence::Inconclusive(evidence::Reason::sandbox_unavailable,
                                 "A script changed the sandbox's root folder; have it write to /tmp instead.");
  }
  return std::make_unique<JobShell>(namespaces_, bubblewrap_, job.input_descriptor, limits_.cgroup());
}

void Sandbox::answer_name_lookups() {
  for (std::string& name : refuse_name_lookups(namespaces_.resolver_socket())) {
    if (names_looked_up_.size() < 100) names_looked_up_.insert(std::move(name));
  }
}

int Sandbox::run(const Job& job, const JobOutput& output, const base::Deadline& deadline) {
  auto shell = stage_shell_ ? std::move(stage_shell_) : start_shell(job);
  std::string first_errors;
  const auto pass_on = [&](evidence::Stream stream, std::string_view chunk) {
    if (stream == evidence::Stream::errors && first_errors.empty()) first_errors = base::head(chunk, 300);
    limits_.count_output(chunk.size());
    output.write(stream, chunk);
  };
  const auto tick = [&] {
    answer_name_lookups();
    limits_.sample(shell->first_process());
    if (output.tick) output.tick();
  };
  const auto exit_code = shell->run(job, {pass_on, tick}, deadline);
  if (is_in_stage_) stage_shell_ = std::move(shell);
  limits_.check_final();
  if (!exit_code) throw_unavailable(base::printable(base::trim(first_errors)));
  return *exit_code;
}

Captured run_captured(Sandbox& sandbox, const Job& job, const base::Deadline& deadline,
                      const std::function<void()>& tick) {
  constexpr std::size_t k_kept_bytes = 64 * 1024;
  std::string text;
  // Programs put the cause first or last, so it is the middle that goes.
  const auto keep = [&](evidence::Stream, std::string_view chunk) {
    text += chunk;
    if (text.size() > k_kept_bytes) text.erase(k_kept_bytes / 2, text.size() - k_kept_bytes);
  };
  const int exit_code = sandbox.run(job, {keep, tick}, deadline);
  return {exit_code, base::printable(base::trim(text))};
}

}  // namespace proofgate::sandbox
