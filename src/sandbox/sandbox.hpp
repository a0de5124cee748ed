#pragma once

#include <set>

#include "sandbox/job_shell.hpp"
#include "sandbox/limit_watch.hpp"

namespace proofgate::sandbox {

// Runs jobs one after another. They share their files, their loopback and their limits, and nothing with the host.
// Failing to isolate, or passing a limit, throws evidence::Inconclusive.
class Sandbox {
 public:
  // While one exists, jobs share their processes too: one may start a server, the next use it, and a third end it.
  class Stage {
   public:
    explicit Stage(Sandbox& sandbox) : sandbox_(sandbox) { sandbox_.is_in_stage_ = true; }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;
    ~Stage() {
      sandbox_.is_in_stage_ = false;
      sandbox_.stage_shell_.reset();
    }

   private:
    Sandbox& sandbox_;
  };

  Sandbox(const Layout& layout, const Limits& limits);

  // Returns the job's own exit code. Outside a stage, every process that it started is gone by then.
  int run(const Job& job, const JobOutput& output, const base::Deadline& deadline);

  // The work folder, as this process reaches it. Jobs wrote it: follow no link in it.
  fs::path work_folder() const { return work_.path(); }
  // The same for k_reports_folder.
  fs::path reports_folder() const { return namespaces_.scratch() / "proofgate/reports"; }
  // The first hundred names that jobs tried to resolve.
  const std::set<std::string>& names_looked_up() const { return names_looked_up_; }
  int gateway_socket() const { return namespaces_.gateway_socket(); }
  bool has_cgroup() const { return limits_.cgroup() != nullptr; }
  std::string describe_limits() const { return limits_.describe(); }

 private:
  std::unique_ptr<JobShell> start_shell(const Job& job) const;
  void answer_name_lookups();

  std::vector<std::string> bubblewrap_;
  std::shared_ptr<const base::Cache::Draft> changes_;
  Namespaces namespaces_;
  LimitWatch limits_;
  base::Fd work_;
  std::pair<std::int64_t, std::int64_t> root_change_time_;
  std::set<std::string> names_looked_up_;
  bool is_in_stage_ = false;
  std::unique_ptr<JobShell> stage_shell_;
};

struct Captured {
  int exit_code;
  // Both streams, printable.
  std::string output;
};

// For our own short commands.
Captured run_captured(Sandbox& sandbox, const Job& job, const base::Deadline& deadline,
                      const std::function<void()>& tick = {});

}  // namespace proofgate::sandbox
