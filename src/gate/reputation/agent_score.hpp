#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.hpp"
#include "base/json.hpp"

namespace proofgate::gate {

constexpr std::string_view k_score_formula =
    "the mean, over distinct reviewers, of each reviewer's mean value under one tag; revoked entries are left out";

struct Feedback {
  std::string reviewer;
  std::string tag;
  double value;
};

// Values under different tags have no common scale, so each tag has a score of its own.
struct TagScore {
  std::string tag;
  double value;
  // The lowest and the highest reviewer's mean.
  double lowest;
  double highest;
  std::size_t reviewers;
  std::size_t entries;
};

// The tag with the most reviewers comes first.
std::vector<TagScore> score_by_tag(const std::vector<Feedback>& feedback);

enum class ScoreSource { none, thoughtproof, erc8004 };
constexpr auto enum_names(ScoreSource) { return std::array{"none", "thoughtproof", "erc-8004"}; }

struct AgentScore {
  ScoreSource source = ScoreSource::none;
  // Absent when there is no data. From ThoughtProof, 0 to 1; from a chain, the first tag's score.
  std::optional<double> value;
  std::size_t entries = 0;
  std::vector<TagScore> tags;
  // eip155:CHAIN:REGISTRY:ID, and who holds that token.
  std::string full_name;
  std::string owner;
  // Why there is no data, or how far to trust it.
  std::string note;
};

Json score_json(std::string_view agent_id, const AgentScore& score);

}  // namespace proofgate::gate
