#pragma once

#include "app/service/commit_standing.hpp"

namespace proofgate::http {

// Holds only words of our own, so nothing in it needs escaping.
std::string badge_svg(const app::CommitStanding& commit);

}  // namespace proofgate::http
