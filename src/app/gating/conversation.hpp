#pragma once

#include <map>
#include <set>

#include "app/settings/home.hpp"
#include "base/deadline.hpp"
#include "base/fd.hpp"
#include "base/json.hpp"
#include "base/time.hpp"
#include "gate/assessment.hpp"

namespace proofgate::app {

// What the user typed to one agent, and what was let through on it. For one thread at a time.
//
// A host's conversation is a file of JSON lines that only grows, since each hook call is a process of its own. Each
// line has `at`, in milliseconds, and one of: `said`; `repository` with the `commit` that it was at; `done` with a
// verb; `approved` or `used` with a code.
class Conversation {
 public:
  struct History {
    std::optional<base::Time> began;
    std::vector<gate::Turn> turns;
    // By the top folder of each repository.
    std::map<fs::path, std::string> first_commits;
    std::set<std::string> approvals;
  };

  // One that lasts as long as the object, and holds only this mandate, if it is not blank.
  Conversation(std::string_view mandate, const fs::path& folder, const base::Deadline& deadline);
  Conversation(const Home& home, std::string_view host, std::string_view id);

  // Takes what the user typed while the agent works in `folder`.
  void hear(std::string_view text, const fs::path& folder, const base::Deadline& deadline);
  // From the first call on, other processes wait until this object is gone: two calls must not both use one request.
  const History& history(const base::Deadline& deadline);
  void note_done(const std::string& verb);
  void use_approval(const std::string& code);

 private:
  void open(const base::Deadline& deadline);
  void take(const Json& record);
  void add(Json record);

  fs::path path_;
  std::optional<base::Fd> file_;
  History history_;
};

// What the user types to let one call through.
std::string approval_code(std::string_view call);

void expire_conversations(const Home& home, std::chrono::days lifetime);

}  // namespace proofgate::app
