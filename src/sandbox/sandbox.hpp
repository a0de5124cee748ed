#pragma once

#include <functional>
#include <set>

#include "base/environment.hpp"
#include "evidence/log_record.hpp"
#include "sandbox/limit_watch.hpp"
#include "sandbox/namespaces.hpp"

namespace proofgate::sandbox {

constexpr const char* k_system_path = "/usr/local/bin:/usr/bin:/bin";

struct Job {
  std::vector<std::string> arguments;
  // Added to HOME, PATH, USER, LANG and TZ. Nothing of our own environment gets in.
  base::Environment environment;
  // Relative to the work folder.
  std::string folder;
  // Standard input is empty without it.
  std::optional<int> input_descriptor;
};

struct JobOutput {
  std::function<void(evidence::Stream, std::string_view)> write;
  // Called at least every Deadline::k_poll_interval.
  std::function<void()> tick;
};

// Runs jobs one after another. They share their files, their loopback and their limits, and nothing with the host.
// Failing to isolate, or passing a limit, throws evidence::Inconclusive.
class Sandbox {
 public:
  Sandbox(const Layout& layout, const Limits& limits);

  // Returns the job's own exit code. By then every process that it started is gone.
  int run(const Job& job, const JobOutput& output, const base::Deadline& deadline);

  // The work folder, as this process reaches it. Jobs wrote it: follow no link in it.
  fs::path work_folder() const { return namespaces_.scratch() / "work"; }
  // The same for k_reports_folder.
  fs::path reports_folder() const { return namespaces_.scratch() / "proofgate/reports"; }
  // The first hundred names that jobs tried to resolve.
  const std::set<std::string>& names_looked_up() const { return names_looked_up_; }
  bool has_cgroup() const { return limits_.cgroup() != nullptr; }
  std::string describe_limits() const { return limits_.describe(); }

 private:
  std::vector<std::string> command_line(const Job& job) const;
  void answer_name_lookups();

  std::vector<std::string> bubblewrap_;
  Namespaces namespaces_;
  LimitWatch limits_;
  std::set<std::string> names_looked_up_;
};

struct Captured {
  int exit_code;
  // Both streams, printable.
  std::string output;
};

// For our own short commands.
Captured run_captured(Sandbox& sandbox, const Job& job, const base::Deadline& deadline);

}  // namespace proofgate::sandbox
