#pragma once

#include "evidence/report.hpp"

namespace proofgate::evidence {

// A project that a run found. The report has a check for each, unless its skill is contract 1.0's and the commit has
// no other project. The first line of the check's summary is "KIND in FOLDER", and the second is the note.
struct SignedProject {
  std::string kind;
  // "." for the top.
  std::string folder;
  // SKIPPED for one that was not run.
  Outcome outcome = Outcome::skipped;
  // Its count of tests, or why it was not run.
  std::string note;

  std::string text() const { return kind + " in " + folder; }
  bool was_run() const { return outcome != Outcome::skipped; }
  bool counts_a_passing_test() const;
};

// The note of a project that would have run, had the caller not picked another folder.
constexpr const char* k_left_out_note = "Not run: another folder was picked.";

bool is_project_check(const Check& check);
// To a report that is otherwise complete.
void add_projects(const std::vector<SignedProject>& projects, Report& report);
std::vector<SignedProject> signed_projects(const Report& report);
// Each as its text().
std::vector<std::string> projects_not_run(const Report& report);
bool leaves_projects_out(const Report& report);
// Whether a project in that folder, as SignedProject spells it, was run.
bool ran_project_in(const Report& report, std::string_view folder);

Json projects_json(const std::vector<SignedProject>& projects);

}  // namespace proofgate::evidence
