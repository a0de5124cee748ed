#include "app/gating/project_coverage.hpp"

#include "app/gating/shipping_objections.hpp"
#include "shell/word.hpp"
#include "source/refs.hpp"

namespace proofgate::app {
namespace {

using evidence::Outcome;
using runner::KnownProject;

std::vector<KnownProject> projects_that_ship(std::vector<KnownProject> projects, const std::string& folder,
                                             bool is_package) {
  // They are sorted, so the last that holds the folder is the nearest.
  std::optional<std::string> owner;
  for (const KnownProject& project : projects) {
    if (source::is_within(folder, project.folder)) owner = project.folder;
  }
  std::erase_if(projects, [&](const KnownProject& project) {
    return project.folder != owner && ((is_package && owner) || !source::is_within(project.folder, folder));
  });
  return projects;
}

bool can_be_verified(const KnownProject& project, const source::Tree& tree) {
  if (!project.can_run()) return false;
  try {
    const ecosystems::Inspection found =
        project.ecosystem->open(tree.below(project.folder), project.commands)->inspection();
    return found.build || found.test;
  } catch (const evidence::Inconclusive&) {
    return false;
  }
}

// What the report says of the project, if it ran it to a result.
std::optional<evidence::SignedProject> result_for(const KnownProject& project, const evidence::Report& report) {
  auto listed = evidence::signed_projects(report);
  if (listed.empty() && report.subject.skill.name == project.skill_file().skill.name) {
    const evidence::Check* counted = report.test_count_check();
    listed.push_back({project.kind, ".", report.verdict == evidence::Verdict::pass ? Outcome::passed : Outcome::failed,
                      counted != nullptr ? counted->summary : ""});
  }
  const auto found = std::ranges::find(listed, project.text(), &evidence::SignedProject::text);
  const bool has_result = found != listed.end() && found->was_run() &&
                          evidence::standing_verdict(report) != evidence::Verdict::inconclusive;
  return has_result ? std::optional(*found) : std::nullopt;
}

std::optional<evidence::SignedProject> newest_result_for(const KnownProject& project,
                                                         const std::vector<evidence::Report>& reports) {
  for (const evidence::Report& report : reports) {
    if (auto result = result_for(project, report)) return result;
  }
  return std::nullopt;
}

}  // namespace

ProjectCoverage::ProjectCoverage(const Application& application, const ShippedFolder& shipped,
                                 const base::Deadline& deadline) {
  const runner::Host& host = application.host();
  const source::Tree tree =
      host.open_offline(shipped.top, deadline)->open(source::commit_revision(shipped.commit), deadline);
  const std::string folder =
      source::read_folder(weakly_canonical(shipped.folder).lexically_relative(weakly_canonical(shipped.top)).string())
          .value_or("");
  auto found = runner::find_projects(host.catalog, tree, runner::read_recipe_or_none(host.catalog, tree), folder);
  for (KnownProject& project : projects_that_ship(std::move(found), folder, shipped.is_package)) {
    const bool is_verifiable = can_be_verified(project, tree);
    shipped_.push_back({std::move(project), is_verifiable});
  }
}

Objections ProjectCoverage::objections(const std::vector<evidence::Report>& reports,
                                       const std::function<std::string(const std::string&)>& verify_command) const {
  Objections objections;
  std::vector<std::string> unverifiable;
  std::vector<std::string> untested;
  for (const auto& [project, is_verifiable] : shipped_) {
    const auto result = newest_result_for(project, reports);
    if (result && result->outcome == Outcome::passed) {
      if (!result->counts_a_passing_test()) untested.push_back(project.text());
    } else if (result || is_verifiable) {
      const std::string verify =
          verify_command(" --project " + shell::quoted(shell::Words{{source::folder_text(project.folder)}}));
      objections.push_back(
          refusal(result ? fmt::format("This ships {}, which failed verification. Mend it, commit, and run {}.",
                                       project.text(), verify)
                         : fmt::format("This ships {}, which no receipt covers. Run {}, then try again.",
                                       project.text(), verify)));
    } else {
      unverifiable.push_back(project.text());
    }
  }
  if (!unverifiable.empty()) {
    objections.push_back(doubt(fmt::format("This ships {}, which no receipt covers. {} Or should it ship unverified?",
                                           runner::list_of(unverifiable), runner::k_recipe_advice)));
  }
  // A PASS with no tests at all gets the shipping rule's own question.
  if (!untested.empty() && untested.size() == shipped_.size() &&
      std::ranges::any_of(reports, &evidence::Report::counts_a_passing_test))
    objections.push_back(
        doubt(fmt::format("No test was counted for {}. Should it ship untested?", runner::list_of(untested))));
  return objections;
}

bool ProjectCoverage::is_covered_by(const evidence::Report& report) const {
  return std::ranges::all_of(shipped_, [&](const Shipped& each) {
    const auto result = result_for(each.project, report);
    return !each.is_verifiable || (result && result->outcome == Outcome::passed);
  });
}

Objections objections_to_a_part(const evidence::Report& pass) {
  const auto not_run = evidence::projects_not_run(pass);
  if (not_run.empty()) return {};
  return {doubt(fmt::format("The receipt of commit {} does not cover {}. Should it ship all the same?",
                            short_commit(pass.subject.commit), runner::list_of(not_run)))};
}

}  // namespace proofgate::app
