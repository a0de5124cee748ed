#pragma once

#include "base/cache.hpp"
#include "base/process.hpp"
#include "gate/judges/agents/agent_judge.hpp"

namespace proofgate::gate {

// One question to an agent's program, with a private folder that goes when the answer is in.
struct AgentSession {
  AgentSession(const Judge& asked, const Prompt& question, const base::Deadline& limit);

  // Writes a file into the private folder, beside the empty one in which the program runs, and gives its path.
  fs::path write(const fs::path& name, std::string_view content) const;
  // Lets the program find one of the user's own files there, if it exists.
  void link(const fs::path& name, const fs::path& target) const;
  // The material for a host that would attach the file that `@path` names.
  std::string exhibits_without_mentions() const;

  // Ends the program's whole process group at the deadline.
  base::ProcessResult run(std::vector<std::string> arguments, std::string input = "") const;
  // `status` is that of the maker's API, or 0 when the program did not say.
  [[noreturn]] void fail(std::int64_t status, std::string_view complaint) const;

  const Judge& judge;
  const Prompt& prompt;
  const base::Deadline& deadline;
  base::Cache::Draft folder;
  base::Environment environment = base::current_environment();
};

// The folder that the variable names, or else this one in the user's home.
fs::path agent_folder(const char* variable, const fs::path& below_home);

}  // namespace proofgate::gate
