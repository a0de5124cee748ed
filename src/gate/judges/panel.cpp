#include "gate/judges/panel.hpp"

#include <algorithm>
#include <future>

#include "gate/judges/judge_client.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_standard_panel_size = 3;

bool enough_agree(std::size_t agreeing, std::size_t seated, Stake stake) {
  if (stake == Stake::critical) return agreeing == seated;
  if (stake == Stake::high) return 4 * agreeing >= 3 * seated;
  return stake == Stake::medium ? 3 * agreeing >= 2 * seated : 2 * agreeing > seated;
}

}  // namespace

std::span<const Judge> seat_panel(std::span<const Judge> judges, Speed speed) {
  if (speed == Speed::deep) return judges;
  return judges.first(std::min(judges.size(), speed == Speed::fast ? 1 : k_standard_panel_size));
}

Call within_judges_time(std::span<const Judge> judges, const Call& call) {
  if (judges.empty()) return call;
  return {call.deadline.within(std::ranges::max_element(judges, {}, &Judge::timeout)->timeout), call.progress};
}

std::vector<Opinion> hear_panel(std::span<const Judge> panel, const Inquiry& inquiry, const Call& call) {
  call.progress(panel.size() == 1 ? "Asking the judge" : fmt::format("Asking {} judges", panel.size()));
  std::vector<std::future<Opinion>> pending;
  for (const Judge& judge : panel) {
    pending.push_back(std::async(std::launch::async, [&] { return ask_judge(judge, inquiry, call.deadline); }));
  }
  std::vector<Opinion> opinions(pending.size());
  std::ranges::transform(pending, opinions.begin(), [](auto& opinion) { return opinion.get(); });
  return opinions;
}

Tally tally(std::span<const Opinion> opinions, Stake stake) {
  const std::size_t seated = opinions.size();
  if (seated == 0) return {AxisVerdict::uncertain, 0};
  const auto saying = [&](AxisVerdict answer) {
    return static_cast<std::size_t>(std::ranges::count(opinions, answer, &Opinion::worst));
  };
  const bool all_answered = std::ranges::all_of(opinions, [](const Opinion& opinion) { return opinion.fault.empty(); });
  AxisVerdict outcome = AxisVerdict::uncertain;
  if (2 * saying(AxisVerdict::fail) > seated) {
    outcome = AxisVerdict::fail;
  } else if (all_answered && enough_agree(saying(AxisVerdict::pass), seated, stake)) {
    outcome = AxisVerdict::pass;
  }
  return {outcome, static_cast<double>(saying(outcome)) / static_cast<double>(seated)};
}

std::string dissent(const Opinion& opinion) {
  if (!opinion.fault.empty()) return opinion.fault;
  return fmt::format("The judge {}: {}", opinion.model,
                     opinion.objection.empty() ? "it did not pass every check, and gave no reason" : opinion.objection);
}

std::vector<std::string> models_of(std::span<const Opinion> opinions) {
  std::vector<std::string> models(opinions.size());
  std::ranges::transform(opinions, models.begin(), &Opinion::model);
  return models;
}

}  // namespace proofgate::gate
