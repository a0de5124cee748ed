#include "app/doctor.hpp"
#include "app/work/housekeeping.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "hooks/host_health.hpp"

namespace proofgate::cli {
namespace {

ExitCode run_doctor(const Arguments& arguments) {
  app::Application application;
  bool is_ready = true;
  Json checks = Json::array();
  Text text;
  std::vector<app::Diagnosis> diagnoses = app::diagnose(application);
  std::ranges::move(hooks::diagnose_hosts(application), std::back_inserter(diagnoses));
  for (const app::Diagnosis& found : diagnoses) {
    is_ready = is_ready && found.health != app::Health::broken;
    checks.push_back({{"name", found.name},
                      {"status", base::name_of(found.health)},
                      {"detail", found.detail},
                      {"remedy", found.remedy.empty() ? Json() : Json(found.remedy)}});
    const Tone tone = std::array{Tone::good, Tone::doubtful, Tone::bad}.at(static_cast<std::size_t>(found.health));
    text.add(fmt::format("{:<8}", base::name_of(found.health)), tone)
        .line(fmt::format("{:<12} {}", found.name, found.detail));
    if (!found.remedy.empty()) text.field("Fix", found.remedy);
  }
  print_either(arguments, {{"ready", is_ready}, {"checks", checks}}, text);
  return is_ready ? ExitCode::success : ExitCode::undecided;
}

ExitCode collect_garbage(const Arguments& arguments) {
  app::Application application;
  const auto max_mib = arguments.number("--max-mib", 0, 100'000'000);
  const std::size_t damaged = app::remove_damaged_entries(application);
  const auto [cache, log_records] =
      app::tidy(application, max_mib ? *max_mib * base::k_mib : application.configuration().cache_bytes);
  print_either(arguments,
               {{"freedBytes", cache.freed_bytes},
                {"keptBytes", cache.kept_bytes},
                {"damagedEntries", damaged},
                {"expiredLogRecords", log_records}},
               Text().line(fmt::format(
                   "Freed {} and kept {} of caches; {} damaged entries removed; {} log records expired.",
                   base::format_bytes(cache.freed_bytes), base::format_bytes(cache.kept_bytes), damaged, log_records)));
  return ExitCode::success;
}

}  // namespace

std::vector<Command> upkeep_commands() {
  return {{"doctor", "Check the machine, the judges and the hooks, and say what to fix", {}, run_doctor},
          {"gc",
           "Shrink the caches, least recently used first, and remove damaged entries and expired logs",
           {{.name = "--max-mib", .help = "The size to shrink to (default: storage.cache_mib)", .value_name = "N"}},
           collect_garbage}};
}

}  // namespace proofgate::cli
