#pragma once

#include "gate/assessment.hpp"

// What the parts of the shipping rule have in common.

namespace proofgate::app {

constexpr std::size_t k_max_named_commits = 16;

// The first denies a shipment, and the second puts it to the user.
inline gate::Objection refusal(std::string text) { return {gate::Axis::risk, true, std::move(text)}; }
inline gate::Objection doubt(std::string text) { return {gate::Axis::risk, false, std::move(text), true}; }

inline std::string short_commit(const std::string& commit) { return commit.substr(0, 12); }

}  // namespace proofgate::app
