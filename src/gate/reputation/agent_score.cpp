#include "gate/reputation/agent_score.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace proofgate::gate {
namespace {

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

std::vector<TagScore> score_by_tag(const std::vector<Feedback>& feedback) {
  std::map<std::string, std::map<std::string, std::vector<double>>> by_tag;
  for (const auto& [reviewer, tag, value] : feedback) by_tag[tag][reviewer].push_back(value);

  std::vector<TagScore> scores;
  for (const auto& [tag, by_reviewer] : by_tag) {
    std::vector<double> means;
    std::size_t entries = 0;
    for (const auto& [reviewer, values] : by_reviewer) {
      means.push_back(mean_of(values));
      entries += values.size();
    }
    scores.push_back({tag, mean_of(means), std::ranges::min(means), std::ranges::max(means), means.size(), entries});
  }
  std::ranges::stable_sort(scores, std::greater{}, &TagScore::reviewers);
  return scores;
}

Json score_json(std::string_view agent_id, const AgentScore& score) {
  Json result{{"agent_id", agent_id},
              {"source", base::name_of(score.source)},
              {"score", base::or_null(score.value)},
              {"entries", score.entries},
              {"note", score.note}};
  if (!score.full_name.empty()) result["full_name"] = score.full_name;
  if (!score.owner.empty()) result["owner"] = score.owner;
  if (score.tags.empty()) return result;
  result["formula"] = k_score_formula;
  result["tag"] = score.tags.front().tag;
  result["reviewers"] = score.tags.front().reviewers;
  for (const TagScore& tag : score.tags) {
    result["tags"].push_back({{"tag", tag.tag},
                              {"score", tag.value},
                              {"lowest", tag.lowest},
                              {"highest", tag.highest},
                              {"reviewers", tag.reviewers},
                              {"entries", tag.entries}});
  }
  return result;
}

}  // namespace proofgate::gate
