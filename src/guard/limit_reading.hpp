#pragma once

#include "gate/settings.hpp"
#include "guard/limits.hpp"

// Reads a message for limits once, so that no call has to wait for a model.
namespace proofgate::guard {

struct LimitChanges {
  std::vector<Limit> added;
  // The keys of standing limits.
  std::vector<std::string> lifted;
};

struct LimitedTalk {
  std::span<const Limit> standing;
  // What the message answers, if anything.
  std::string_view agent_message;
  std::string_view message;
};

// Verbs and paths that the user wrote out. `folder` tells a folder's name from any other word.
std::vector<Limit> literal_limits(std::string_view message, const fs::path& folder, const base::Deadline& deadline);
// With `loosely`, any order to work lifts "don't change anything"; a judge reads that better.
std::vector<std::string> literally_lifted(const LimitedTalk& talk, bool loosely);

// Throws gate::RemoteError.
LimitChanges judged_limits(const gate::Judge& judge, const LimitedTalk& talk, const Workplace& workplace);

}  // namespace proofgate::guard
