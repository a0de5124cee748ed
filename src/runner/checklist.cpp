#include "runner/checklist.hpp"

#include "base/text.hpp"
#include "evidence/redaction.hpp"

namespace proofgate::runner {
namespace {

using evidence::Check;
using evidence::Outcome;
using evidence::Stage;

constexpr auto k_first_of_project = static_cast<std::size_t>(CheckId::install);
constexpr auto k_last_of_project = static_cast<std::size_t>(CheckId::tests_counted);

// A check that one project never reached has not passed, whatever the others did.
int gravity_of(const Check& check) {
  constexpr std::array k_order{Outcome::skipped, Outcome::passed, Outcome::pending,
                               Outcome::running, Outcome::failed, Outcome::inconclusive};
  return static_cast<int>(std::ranges::find(k_order, check.outcome) - k_order.begin());
}

Check worse_of(const Check& earlier, const Check& later) {
  // The count of tests is a running sum.
  if (later.id == base::name_of(CheckId::tests_counted)) return later.completed_at ? later : earlier;
  Check check = gravity_of(later) > gravity_of(earlier) ? later : earlier;
  if (!check.completed_at) return check;
  if (earlier.outcome == Outcome::passed && later.outcome == Outcome::passed) {
    const std::string_view added = base::head(later.summary, evidence::k_max_summary_units / 4);
    check.summary = fmt::format(
        "{}\n{}", base::head(earlier.summary, evidence::k_max_summary_units - 1 - base::utf16_length(added)), added);
  }
  if (earlier.started_at) check.started_at = earlier.started_at;
  if (later.completed_at) check.completed_at = later.completed_at;
  check.duration_ms = earlier.duration_ms.value_or(0) + later.duration_ms.value_or(0);
  return check;
}

}  // namespace

Checklist::Checklist(Observer& observer, const std::optional<std::string>& tests_from) : observer_(observer) {
  const auto add = [&](CheckId id, Stage stage, const char* title) {
    checks_.push_back({std::string(base::name_of(id)), stage, title});
  };
  add(CheckId::repository, Stage::repository, "Read the commit");
  add(CheckId::sandbox, Stage::sandbox, "Prepare the sandbox and runtime");
  add(CheckId::install, Stage::install, "Install dependencies");
  add(CheckId::build, Stage::build, "Build");
  add(CheckId::test, Stage::test, "Test");
  add(CheckId::tests_counted, Stage::test, "Count passing tests");
  if (tests_from) checks_.push_back(evidence::tests_from_check(*tests_from));
}

void Checklist::begin_project(std::string label) {
  if (!label_.empty()) {
    fold_project();
    earlier_ = checks_;
    for (std::size_t at = k_first_of_project; at <= k_last_of_project; ++at)
      checks_[at] = {earlier_[at].id, earlier_[at].stage, earlier_[at].title};
  }
  label_ = std::move(label);
}

void Checklist::fold_project() {
  if (earlier_.empty()) return;
  for (std::size_t at = k_first_of_project; at <= k_last_of_project; ++at)
    checks_[at] = worse_of(earlier_[at], checks_[at]);
}

void Checklist::start(CheckId id) {
  current_ = static_cast<std::size_t>(id);
  started_ = std::chrono::steady_clock::now();
  Check& check = checks_.at(current_);
  check.outcome = Outcome::running;
  check.started_at = base::format_time(base::now());
  observer_.on_check(check);
}

void Checklist::end(Outcome outcome, std::string_view summary, std::optional<int> exit_code) {
  Check& check = checks_.at(current_);
  const auto elapsed =
      std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - started_);
  check.outcome = outcome;
  check.completed_at = base::format_time(base::now());
  check.duration_ms = check.started_at ? elapsed.count() : 0;
  check.exit_code = exit_code;
  const bool names_project = !label_.empty() && current_ < k_last_of_project;
  const std::string text = names_project ? fmt::format("[{}] {}", label_, summary) : std::string(summary);
  check.summary = base::head(evidence::redact(base::printable(text)), evidence::k_max_summary_units);
  observer_.on_check(check);
}

void Checklist::stop(evidence::Reason reason, std::string_view summary, std::optional<int> exit_code) {
  reason_ = reason;
  const auto open = std::ranges::find_if(checks_, [](const Check& check) { return !check.completed_at; });
  current_ = std::min<std::size_t>(open - checks_.begin(), checks_.size() - 1);
  end(Outcome::inconclusive, summary, exit_code);
}

Outcome Checklist::project_outcome() const {
  for (const Outcome outcome : {Outcome::inconclusive, Outcome::failed}) {
    if (std::ranges::count(checks_, outcome, &Check::outcome) > 0) return outcome;
  }
  return Outcome::passed;
}

void Checklist::conclude(evidence::Report& report) {
  const auto any_is = [&](Outcome outcome) { return std::ranges::count(checks_, outcome, &Check::outcome) > 0; };
  fold_project();
  // PASS is never the default: it needs every check to have ended well.
  if (!reason_ && !any_is(Outcome::failed) && (any_is(Outcome::pending) || any_is(Outcome::running))) {
    stop(evidence::Reason::runner_failure, "The run ended before this check did.");
  }
  if (reason_) {
    report.verdict = evidence::Verdict::inconclusive;
    report.reason_code = base::name_of(*reason_);
  } else {
    report.verdict = any_is(Outcome::failed) ? evidence::Verdict::fail : evidence::Verdict::pass;
  }
  for (Check& check : checks_) {
    if (check.completed_at) continue;
    check.outcome = Outcome::skipped;
    check.completed_at = base::format_time(base::now());
    check.duration_ms = 0;
    check.summary = "Not reached.";
  }
  report.checks = checks_;
}

}  // namespace proofgate::runner
