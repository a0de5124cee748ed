#include "runner/plan.hpp"

#include "base/text.hpp"
#include "runner/whole_commit.hpp"
#include "signing/canonical_json.hpp"

namespace proofgate::runner {
namespace {

constexpr std::size_t k_max_projects_to_run = 32;
constexpr std::size_t k_max_signed_projects = 100;
constexpr const char* k_needs_commands_note = "Not run: the recipe has no commands for it.";

using Choice = std::vector<const KnownProject*>;

Choice those_of(const std::vector<KnownProject>& projects, const std::function<bool(const KnownProject&)>& fits) {
  Choice choice;
  for (const KnownProject& project : projects) {
    if (fits(project)) choice.push_back(&project);
  }
  return choice;
}

Choice usual_among(const Choice& candidates) {
  const bool has_recipe = std::ranges::any_of(candidates, &KnownProject::is_in_recipe);
  Choice choice;
  for (const KnownProject* project : candidates) {
    const auto is_above = [&](const KnownProject* other) {
      return other->folder != project->folder && source::is_within(project->folder, other->folder);
    };
    if (has_recipe ? project->is_in_recipe : std::ranges::none_of(candidates, is_above)) choice.push_back(project);
  }
  return choice;
}

Choice pick(const std::vector<KnownProject>& projects, const std::string& folder) {
  Choice candidates = those_of(projects, [&](const auto& project) { return project.folder == folder; });
  if (candidates.empty())
    candidates = those_of(projects, [&](const auto& project) { return project.has_folder(folder); });
  if (candidates.empty())
    candidates = those_of(projects, [&](const auto& project) { return source::is_within(project.folder, folder); });
  if (!candidates.empty() || folder.empty()) return usual_among(candidates);
  std::vector<std::string> texts;
  std::ranges::transform(projects, std::back_inserter(texts), &KnownProject::text);
  throw NoSuchProject(evidence::Reason::no_supported_skill, "The commit has no project in {}. {} {}", folder,
                      texts.empty()
                          ? "It has none at all."
                          : fmt::format("It has {}: give one of those, or the repository's top.", list_of(texts)),
                      k_recipe_advice);
}

}  // namespace

Plan::Plan(const Catalog& catalog, const source::Tree& tree, const std::optional<std::string>& picked,
           const source::Tree* tests_from, bool takes_build)
    : catalog_(catalog), tree_(tree), borrows_tests_(tests_from != nullptr), recipe_(read_recipe(tree)) {
  // What the recipe or the caller names may lie in the missing part.
  if (const auto& refusal = tree.refusal()) throw evidence::Inconclusive(*refusal);
  if (tests_from != nullptr) recipe_ = with_builds_of(takes_build ? Recipe() : recipe_, read_recipe(*tests_from));
  const auto found = find_projects(catalog, tree, recipe_, picked);
  const Choice usual = usual_among(those_of(found, [](const auto&) { return true; }));
  const Choice chosen = picked ? pick(found, *picked) : usual;
  for (const KnownProject& project : found) {
    const auto skip = [&](const char* note) {
      not_run_.push_back({project.kind, project.signed_folder(), evidence::Outcome::skipped, note});
    };
    if (base::contains(chosen, &project)) {
      project.can_run() ? to_run_.push_back(project) : skip(k_needs_commands_note);
    } else if (base::contains(usual, &project)) {
      skip(evidence::k_left_out_note);
    } else {
      skip(recipe_.empty() ? "Not run: it lies below another project." : "Not run: the recipe does not name it.");
    }
  }
  if (to_run_.size() > k_max_projects_to_run) {
    throw evidence::Inconclusive(
        evidence::Reason::repository_limit_exceeded,
        "The commit has {} projects to run, and a run takes {}. Pick a folder, or name fewer in the recipe.",
        to_run_.size(), k_max_projects_to_run);
  }
}

bool Plan::is_plain() const {
  if (to_run_.size() != 1 ||
      std::ranges::count(not_run_, evidence::k_left_out_note, &evidence::SignedProject::note) > 0)
    return false;
  const KnownProject& project = to_run_.front();
  return project.folder.empty() && (project.ecosystem->needs_commands() || project.commands.changes_nothing());
}

evidence::Skill Plan::skill() const {
  // A run with nothing to run has the shape that every client reads.
  const bool is_own = is_plain() || to_run_.empty();
  const auto& first = to_run_.empty() ? catalog_.all().front()->skill_file() : to_run_.front().skill_file();
  Json parts = Json::array();
  for (const KnownProject& project : to_run_)
    parts.push_back({{"path", project.signed_folder()}, {"skill", project.skill_file().skill.hash}});
  const evidence::Skill ordinary =
      is_own ? first.skill : evidence::Skill{signing::canonical_hash(parts), k_projects_skill_name};
  return borrows_tests_ ? catalog_.borrowing(ordinary) : ordinary;
}

std::vector<evidence::SignedProject> Plan::projects() const {
  std::vector<evidence::SignedProject> all;
  all.reserve(to_run_.size() + not_run_.size());
  for (const KnownProject& project : to_run_)
    all.push_back({project.kind, project.signed_folder(), evidence::Outcome::pending});
  all.insert(all.end(), not_run_.begin(), not_run_.end());
  if (all.size() <= k_max_signed_projects) return all;
  // What was left out must stay in the list, since verifiers ask for it.
  std::ranges::stable_partition(
      all, [](const auto& project) { return project.was_run() || project.note == evidence::k_left_out_note; });
  const std::size_t more = all.size() - k_max_signed_projects;
  all.resize(k_max_signed_projects);
  all.push_back({"other", ".", evidence::Outcome::skipped, fmt::format("Not run: {} more projects.", more)});
  return all;
}

std::vector<std::unique_ptr<ecosystems::Project>> Plan::open() const {
  require_whole_commit(tree_);
  std::vector<std::unique_ptr<ecosystems::Project>> opened;
  for (const KnownProject& project : to_run_) {
    try {
      opened.push_back(project.ecosystem->open(tree_.below(project.folder), project.commands));
    } catch (const evidence::Inconclusive& refusal) {
      if (project.folder.empty()) throw;
      throw evidence::Inconclusive(refusal.reason(), "In {}: {}", project.folder, refusal.what());
    }
  }
  // Building the web pages of a project that we cannot test must not pass for that project's verdict.
  const bool lacks_commands = std::ranges::count(not_run_, k_needs_commands_note, &evidence::SignedProject::note) > 0;
  const auto has_tests = [](const auto& project) { return project->inspection().test.has_value(); };
  if (opened.empty() || (lacks_commands && std::ranges::none_of(opened, has_tests))) throw_nothing_to_run();
  return opened;
}

void Plan::throw_nothing_to_run() const {
  std::vector<std::string> texts;
  bool comes_later = false;
  for (const evidence::SignedProject& project : not_run_) {
    if (project.note != k_needs_commands_note) continue;
    texts.push_back(project.text());
    comes_later = comes_later || project.kind == "maven" || project.kind == "gradle";
  }
  throw evidence::Inconclusive(
      evidence::Reason::no_supported_skill, "{} {}{}",
      texts.empty() ? "The commit has no project that Proofgate knows."
                    : fmt::format("Proofgate has no commands of its own for what it found ({}).", list_of(texts)),
      comes_later ? "Maven and Gradle come later. Until then, " : "", k_recipe_advice);
}

void throw_no_scripts() {
  throw evidence::Inconclusive(
      evidence::Reason::indeterminate_skill_result,
      "There is neither a build nor a test script, so nothing can be checked. Add one, or a recipe. {}",
      k_recipe_advice);
}

}  // namespace proofgate::runner
