#include "evidence/projects.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace proofgate::evidence {
namespace {

constexpr std::string_view k_project_check_prefix = "project:";

// The same in every commit, so that a comparison pairs the checks of one project.
std::string project_check_id(const SignedProject& project) {
  const std::string id = fmt::format("{}{}:{}", k_project_check_prefix, project.kind, project.folder);
  return id.size() <= 64 ? id : fmt::format("{}:{}", base::head(id, 46), base::sha256_hex(id).substr(0, 16));
}

}  // namespace

bool SignedProject::counts_a_passing_test() const { return RE2::PartialMatch(note, R"(^[1-9]\d* passed)"); }

bool is_project_check(const Check& check) { return check.id.starts_with(k_project_check_prefix); }

void add_projects(const std::vector<SignedProject>& projects, Report& report) {
  for (const SignedProject& project : projects) {
    report.checks.push_back({.id = project_check_id(project),
                             .stage = Stage::repository,
                             .title = std::string(base::head("Project: " + project.text(), 160)),
                             .outcome = project.outcome,
                             .completed_at = report.completed_at,
                             .duration_ms = 0,
                             .summary = project.text() + "\n" + project.note});
  }
}

std::vector<SignedProject> signed_projects(const Report& report) {
  std::vector<SignedProject> projects;
  for (const Check& check : report.checks) {
    if (!is_project_check(check)) continue;
    const auto [text, note] = base::cut(check.summary, "\n");
    const auto [kind, folder] = base::cut(text, " in ");
    projects.push_back({std::string(kind), std::string(folder), check.outcome, std::string(note)});
  }
  return projects;
}

std::vector<std::string> projects_not_run(const Report& report) {
  std::vector<std::string> texts;
  for (const SignedProject& project : signed_projects(report)) {
    if (!project.was_run()) texts.push_back(project.text());
  }
  return texts;
}

bool leaves_projects_out(const Report& report) {
  return std::ranges::count(signed_projects(report), k_left_out_note, &SignedProject::note) > 0;
}

bool ran_project_in(const Report& report, std::string_view folder) {
  const auto projects = signed_projects(report);
  const auto ran_there = [&](const SignedProject& project) { return project.was_run() && project.folder == folder; };
  return projects.empty() ? folder == "." : std::ranges::any_of(projects, ran_there);
}

Json projects_json(const std::vector<SignedProject>& projects) {
  Json json = Json::array();
  for (const SignedProject& project : projects) {
    json.push_back({{"kind", project.kind},
                    {"path", project.folder},
                    {"outcome", base::name_of(project.outcome)},
                    {"note", project.note}});
  }
  return json;
}

}  // namespace proofgate::evidence
