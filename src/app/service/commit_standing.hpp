#pragma once

#include "app/service/run_standing.hpp"

namespace proofgate::app {

// What all the receipts for one commit say together.
struct CommitStanding {
  Standing standing = Standing::unverified;
  // The commit that a branch or a tag stood for. The branch may have moved on since.
  std::optional<std::string> chosen_commit;
};

// `revision` is a commit, 7 or more of its first digits, or a branch or tag, which stands for its tip as last run.
// Only public runs count, whoever asks, and no run of another commit's tests.
CommitStanding commit_standing(Service& service, const std::string& repository_url, const std::string& revision);

}  // namespace proofgate::app
