#include "app/runs/first_recipe.hpp"

#include "base/text.hpp"
#include "config/settings_table.hpp"

namespace proofgate::app {
namespace {

constexpr const char* k_recipe_heading =
    "# What `proofgate verify` runs. Beside `path`, a project may have `build`, `test`, `env` and `services`.\n";

std::string command_lines(const ecosystems::Commands& commands, const char* prefix) {
  std::string text;
  if (commands.build) text += fmt::format("{}build = {}\n", prefix, config::quoted(*commands.build));
  if (commands.test) text += fmt::format("{}test = {}\n", prefix, config::quoted(*commands.test));
  return text;
}

// A language's own tool is often not among the system's, and would want to download, so its commands are only offered.
bool gets_commands(const runner::KnownProject& project) { return project.yields; }

std::string entry_text(const runner::KnownProject& project, bool shares_folder) {
  std::string text = fmt::format("\n[[projects]]  # {}\npath = {}\n", project.kind,
                                 config::quoted(source::folder_text(project.folder)));
  if (shares_folder) text += fmt::format("ecosystem = {}\n", config::quoted(project.kind));
  if (project.can_run()) return text + "# Its own scripts run, unless you give commands here.\n";
  if (gets_commands(project)) return text + command_lines(project.suggested, "");
  return text + "# It is not run until it has a command. That gets the system's own tools, and no downloads.\n" +
         command_lines(project.suggested, "# ");
}

}  // namespace

FirstRecipe write_first_recipe(const Application& application, const fs::path& folder, const base::Deadline& deadline) {
  const fs::path top = source::repository_around(folder).value_or(folder);
  const auto repository = application.host().open({.folder = top}, deadline);
  FirstRecipe written{weakly_canonical(top / runner::k_recipe_file)};
  if (!base::lies_within(written.file, canonical(top)))
    throw base::UsageError(
        fmt::format("{} is a link that leaves the repository, so no commit would hold the recipe. Make it a file.",
                    runner::k_recipe_file));
  std::string text = base::read_file_if_present(written.file, base::k_mib).value_or("");
  if (config::SettingsTable::parse(text, written.file).has(runner::k_recipe_key))
    throw base::UsageError(fmt::format("{} has a recipe already. Edit it, or remove its [[projects]] to start again.",
                                       written.file.string()));

  const source::Tree tree = repository->open(repository->resolve("HEAD", deadline), deadline);
  auto projects = runner::find_projects(application.host().catalog, tree, {});
  if (projects.empty()) {
    const ecosystems::Ecosystem& system = application.host().catalog.for_commands();
    projects.push_back({{.kind = system.name(), .suggested = {"./build.sh", "./test.sh"}}, &system});
  }
  std::string recipe = fmt::format("{}{}", text.empty() ? "" : "\n", k_recipe_heading);
  for (const runner::KnownProject& project : projects) {
    recipe += entry_text(project, std::ranges::count(projects, project.folder, &runner::KnownProject::folder) > 1);
    const bool runs = project.can_run() || gets_commands(project);
    written.projects.push_back({project.kind, project.signed_folder(),
                                runs ? evidence::Outcome::pending : evidence::Outcome::skipped,
                                runs ? "" : "Not run until you give it a command."});
  }
  if (text.contains("\r\n")) RE2::GlobalReplace(&recipe, "\n", "\r\n");
  const auto mode = exists(written.file) ? static_cast<mode_t>(status(written.file).permissions()) : 0644;
  base::replace_file(written.file, text + recipe, mode);
  return written;
}

}  // namespace proofgate::app
