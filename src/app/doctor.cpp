#include "app/doctor.hpp"

#include <future>

#include "base/text.hpp"
#include "gate/judges/judge_client.hpp"
#include "sandbox/diagnosis.hpp"
#include "supply/browser/browser.hpp"
#include "supply/cache_health.hpp"
#include "supply/services/services.hpp"

namespace proofgate::app {
namespace {

Diagnosis diagnose_isolation(const runner::Host& host, const base::Deadline& deadline) {
  // An overlay is the last thing that a kernel may refuse.
  const base::Cache::Draft layer(host.cache);
  sandbox::Sandbox sandbox({.work = sandbox::WorkFolder::overlay, .work_source = layer.path()}, host.limits);
  const auto git = run_captured(sandbox, {{"/usr/bin/env", "git", "--version"}}, deadline);
  if (git.exit_code != 0) return {"", Health::broken, git.output, "Install git under /usr: sudo apt-get install git"};
  if (sandbox.has_cgroup()) return {"", Health::ok, sandbox.describe_limits()};
  return {"", Health::warning, sandbox.describe_limits(),
          "Start Proofgate in a cgroup of its own: systemd-run --user --scope -p Delegate=yes proofgate ..."};
}

Diagnosis diagnose_cache(const base::Cache& cache) {
  const auto damaged = supply::damaged_entries(cache, base::Scrutiny::quick, base::Deadline(std::chrono::hours(1)));
  if (damaged.empty()) return {"", Health::ok, cache.root()};
  return {"", Health::warning,
          fmt::format("entries that are damaged or have no checksum: {}, such as {}", damaged.size(),
                      damaged.front().string()),
          "`proofgate gc` removes them. A run makes those that it needs anew."};
}

// Few projects need them, so none is missed until one does.
void diagnose_services(const supply::Context& context, std::vector<Diagnosis>& found) {
  for (const supply::ServiceKind& kind : supply::service_kinds()) {
    found.push_back(
        {kind.name, Health::ok, kind.describe(context).value_or("none, for recipes that name it. " + kind.remedy())});
  }
  found.push_back(
      {"browser", Health::ok,
       supply::find_chromium().value_or(fmt::format("none, for tests that need one. {}", supply::k_chromium_remedy))});
}

// A judge's fault makes decisions REVIEW and stops no run, so it is a warning.
Diagnosis diagnose_judge(const gate::Judge& judge) {
  const gate::Prompt trial{R"(Reply with one JSON object. In "sum", give the result of the addition in the material.)",
                           {{"addition", "2 + 3"}},
                           gate::closed_object_schema({{"sum", {{"type", "integer"}}}})};
  const base::Time start = base::now();
  try {
    const gate::Reply reply = gate::ask_model(judge, trial, base::Deadline(judge.timeout));
    return {"judge", Health::ok,
            fmt::format("{} ({}) answered in {}", base::name_of(judge.api), reply.model,
                        base::format_duration(base::now() - start))};
  } catch (const gate::RemoteError& fault) {
    return {"judge", Health::warning, fault.what(), "Until it answers, whatever needs a judge is REVIEW."};
  }
}

std::vector<Diagnosis> diagnose_judges(const Application& application) {
  gate::Settings settings;
  try {
    settings = gate::with_environment(application.configuration().gate, base::current_environment());
  } catch (const base::UsageError& mistake) {
    return {{"judge", Health::warning, "the gate cannot start", mistake.what()}};
  }
  if (settings.judges.empty()) return {{"judge", Health::ok, "none; `proofgate setup HOST --judge ...` adds one"}};
  std::vector<std::future<Diagnosis>> pending;
  pending.reserve(settings.judges.size());
  for (const gate::Judge& judge : settings.judges)
    pending.push_back(std::async(std::launch::async, diagnose_judge, judge));
  std::vector<Diagnosis> found(pending.size());
  std::ranges::transform(pending, found.begin(), [](auto& diagnosis) { return diagnosis.get(); });
  return found;
}

}  // namespace

std::vector<Diagnosis> diagnose(Application& application) {
  std::vector<Diagnosis> found;
  const auto examine = [&](const char* name, const std::string& remedy, const std::function<Diagnosis()>& attempt) {
    try {
      found.push_back(attempt());
    } catch (const std::exception& failure) {
      found.push_back(
          {"", Health::broken, std::string(base::cut(failure.what(), " `proofgate doctor`").first), remedy});
    }
    found.back().name = name;
    return found.back().health != Health::broken;
  };
  const std::string home_remedy = "Set PROOFGATE_HOME to a folder on a local disk that you can write to.";
  examine(
      "database",
      application.postgres() ? "Set PROOFGATE_DATABASE to the URL of the role that owns the database." : home_remedy,
      [&] { return Diagnosis{"", Health::ok, application.store().location()}; });
  examine("signing key", home_remedy, [&] { return Diagnosis{"", Health::ok, application.keys().active().key_id}; });
  std::ranges::move(diagnose_judges(application), std::back_inserter(found));
  examine("cache", home_remedy, [&] { return diagnose_cache(application.host().cache); });
  const base::Deadline deadline(std::chrono::minutes(1));
  const runner::Host& host = application.host();
  if (!examine("sandbox", sandbox::isolation_remedy(), [&] { return diagnose_isolation(host, deadline); }))
    return found;
  for (const ecosystems::Ecosystem* ecosystem : host.catalog.all()) {
    try {
      std::ranges::move(ecosystem->diagnose({host.cache, host.limits, host.secrets, deadline}),
                        std::back_inserter(found));
    } catch (const std::exception& failure) {
      found.push_back({ecosystem->name(), Health::broken, failure.what()});
    }
  }
  diagnose_services({host.cache, host.limits, host.secrets, deadline}, found);
  return found;
}

}  // namespace proofgate::app
