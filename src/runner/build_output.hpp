#pragma once

#include "ecosystems/project.hpp"

namespace proofgate::runner {

struct WorkChanges {
  // The path and SHA-256 of each file that is new or was written, without tool caches. A link counts as its target.
  std::map<std::string, std::string> written;
  std::set<std::string> removed;
  // Written or removed.
  std::set<std::string> of_test_runner;
};

// As `written` has it.
std::string output_hash(const fs::path& file, const base::Deadline& deadline);

// Finds the files that scripts wrote in a work folder. Use it only while no job runs. No link is followed.
class BuildOutputWatch {
 public:
  // Notes what is there now.
  BuildOutputWatch(fs::path folder, const ecosystems::Project& project);

  WorkChanges changes(const base::Deadline& deadline) const;

 private:
  // A job can set a file's times back, but not the time of its last change of state.
  struct Stamp {
    std::tuple<ino_t, time_t, long> state;
    bool is_in_tool_cache;
  };
  std::map<std::string, Stamp> stamps() const;

  fs::path folder_;
  const ecosystems::Project& project_;
  std::map<std::string, Stamp> before_;
};

}  // namespace proofgate::runner
