#pragma once

#include "sandbox/job.hpp"
#include "sandbox/namespaces.hpp"

namespace proofgate::sandbox {

// A shell inside bubblewrap that runs the jobs that we hand it, and tells their exit codes. It heads their process
// namespace, so they cannot kill it, and destroying it ends all that they left running.
class JobShell {
 public:
  // `bubblewrap` is the start of the command line.
  JobShell(const Namespaces& namespaces, std::vector<std::string> bubblewrap, std::optional<int> input,
           const Cgroup* cgroup);

  pid_t first_process() const { return first_process_; }

  // Nothing if the job never started, or the shell has ended: bubblewrap's own failure never passes for an exit code.
  std::optional<int> run(const Job& job, const JobOutput& output, const base::Deadline& deadline);

 private:
  fs::path job_file_;
  base::Pipe output_;
  base::Pipe errors_;
  // A socket, since a job could open a pipe again through /proc, and write an exit code of its choice.
  base::Fd control_;
  pid_t first_process_ = 0;
  std::optional<base::Child> child_;
};

}  // namespace proofgate::sandbox
