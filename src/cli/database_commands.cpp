#include "app/database_upkeep.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace proofgate::cli {
namespace {

ExitCode tell_outcome(const Arguments& arguments, const Json& json, const std::string& sentence) {
  print_either(arguments, json, Text().line(sentence));
  return ExitCode::success;
}

ExitCode import_database(const Arguments& arguments) {
  app::Application application;
  Json rows = Json::object();
  for (const auto& [table, count] : app::move_to_postgres(application)) rows[table] = count;
  return tell_outcome(
      arguments, {{"rows", rows}},
      fmt::format("Copied to {}: runs {}, receipts {}, decisions {}, tokens {}. {} is no longer used.",
                  application.store().location(), rows["runs"].dump(), rows["receipts"].dump(),
                  rows["decisions"].dump(), rows["tokens"].dump(), application.home().database().string()));
}

ExitCode allow_worker_role(const Arguments& arguments) {
  app::Application application;
  const std::string role = *arguments.value("ROLE");
  app::require_fleet(application).allow_worker(role);
  return tell_outcome(arguments, {{"role", role}}, fmt::format("The role {} may claim, renew, log and report.", role));
}

ExitCode use_own_key(const Arguments& arguments) {
  app::Application application;
  const std::string id = app::impose_signer(app::require_fleet(application), application.keys());
  return tell_outcome(arguments, {{"keyId", id}}, fmt::format("{} signs from now on. Every replica needs it.", id));
}

ExitCode withdraw_published_key(const Arguments& arguments) {
  app::Application application;
  const std::string id = *arguments.value("ID");
  app::withdraw_key(application, id);
  return tell_outcome(arguments, {{"keyId", id}, {"withdrawn", true}},
                      fmt::format("No replica publishes or accepts {} any more.", id));
}

}  // namespace

std::vector<Command> database_commands() {
  using Takes = Option::Takes;
  return {{"database", "Manage the PostgreSQL database that PROOFGATE_DATABASE names"},
          {"database import", "Copy this home's SQLite file into the empty database", {}, import_database},
          {"database allow-worker",
           "Let a role claim, renew, log and report, and nothing else",
           {{"ROLE", "A PostgreSQL role with no other rights", Takes::required_value}},
           allow_worker_role},
          {"database use-key", "Have all replicas sign with this home's key, after theirs was lost", {}, use_own_key},
          {"database withdraw-key",
           "Have all replicas refuse what a key signed",
           {{"ID", "A key that no longer signs", Takes::required_value}},
           withdraw_published_key}};
}

}  // namespace proofgate::cli
