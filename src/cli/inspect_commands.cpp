#include "app/runs/first_recipe.hpp"
#include "app/runs/inspection.hpp"
#include "cli/commands.hpp"
#include "cli/interruption.hpp"
#include "cli/output.hpp"
#include "cli/run_text.hpp"
#include "cli/source_options.hpp"

namespace proofgate::cli {
namespace {

void print_inspection(const app::InspectionResult& result) {
  Text text;
  text.add(result.refusal ? "UNSUPPORTED" : "SUPPORTED", result.refusal ? Tone::doubtful : Tone::good);
  text.line(result.target ? "  " + describe_subject(result.target->subject) : "");
  if (result.target) text.field("Commit", result.target->subject.commit);
  if (result.refusal)
    text.field("Why", fmt::format("{}: {}", base::name_of(result.refusal->reason), result.refusal->message));
  std::span<const evidence::SignedProject> projects = result.projects;
  for (const ecosystems::Inspection& found : result.inspections) {
    if (!projects.empty()) {
      add_projects(projects.first(1), text);
      projects = projects.subspan(1);
    }
    for (const auto& [label, value] : found.facts) text.field(label, value);
    text.field("Build", found.build.value_or("no script")).field("Test", found.test.value_or("no script"));
  }
  add_projects(projects, text);
  if (!result.refusal)
    text.field("Skill", fmt::format("{} {}", result.target->subject.skill.text(), result.target->subject.skill.hash));
  text.print();
}

ExitCode write_recipe(const Arguments& arguments) {
  const app::Application application;
  const auto [file, projects] =
      app::write_first_recipe(application, canonical(fs::path(".")),
                              base::Deadline(application.configuration().timeout, cancel_on_interruption()));
  Text text;
  text.line("Wrote " + file.string());
  add_projects(projects, text);
  text.line("Edit it, commit it, and run `proofgate verify .`");
  print_either(arguments, {{"file", file.string()}, {"projects", evidence::projects_json(projects)}}, text);
  return ExitCode::success;
}

ExitCode inspect_commit(const Arguments& arguments) {
  const app::Application application;
  const auto result = app::inspect(application, location_of(arguments), ref_of(arguments),
                                   base::Deadline(application.configuration().timeout, cancel_on_interruption()));
  if (result.target && result.target->has_uncommitted_changes) warn_of_uncommitted_changes();
  if (arguments.wants_json()) {
    print_json(app::inspection_json(result));
  } else {
    print_inspection(result);
  }
  return result.refusal ? ExitCode::undecided : ExitCode::success;
}

}  // namespace

std::vector<Command> inspect_commands() {
  return {{"inspect",
           "Say whether and how a commit can be verified, running none of its code",
           {source_option(), ref_option(), worktree_option(), project_option()},
           inspect_commit},
          {"init", "Write the projects of this repository to .proofgate.toml, for editing", {}, write_recipe}};
}

}  // namespace proofgate::cli
