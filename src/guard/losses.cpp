#include "guard/losses.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace proofgate::guard {
namespace {

using shell::Reach;
using source::FileState;
using Use = shell::FileUse::Kind;

constexpr std::uintmax_t k_max_compared_bytes = base::k_mib;

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return is_directory(path, unreadable);
}

bool takes_content(Use kind) { return kind >= Use::replace; }

// New content with every line of the old is an edit.
bool keeps_every_line(const fs::path& file, const std::optional<std::string>& content) {
  std::error_code unreadable;
  if (!content || !is_regular_file(file, unreadable) || file_size(file, unreadable) > k_max_compared_bytes)
    return false;
  const std::string old = base::read_file(file);
  const auto lines = base::lines(*content);
  const std::set<std::string_view> kept(lines.begin(), lines.end());
  return std::ranges::all_of(base::lines(old), [&](std::string_view line) { return kept.contains(line); });
}

// A name alone proves nothing: git has to ignore what a build makes.
bool is_made_by_build(const fs::path& relative, FileState state) {
  return shell::is_listed("generated", relative.filename().native()) ||
         (state == FileState::ignored && shell::is_listed("outputs", relative.filename().native()));
}

Loss of_gits_own(Use kind, const fs::path& relative) {
  if (relative.extension() == ".lock" || relative.parent_path() == ".git/info") return {};
  const bool is_hook = relative.parent_path() == ".git/hooks";
  return {is_hook || !takes_content(kind) ? Reach::opaque : Reach::grave, relative, "git's own data"};
}

std::string why_unsaved(FileState state) {
  return state == FileState::changed ? "changed since the last commit" : "not in git";
}

}  // namespace

const source::FileStates& LossCheck::states() {
  if (states_) return *states_;
  std::erase_if(written_, [&](const fs::path& path) { return !workplace_.in_project(path); });
  if (!is_present(workplace_.project / ".git")) return states_.emplace();
  return states_.emplace(source::WorkingTree(workplace_.project, workplace_.deadline).file_states(written_));
}

std::vector<Loss> LossCheck::follow(const shell::FileUse& use, const std::optional<std::vector<fs::path>>& files,
                                    bool in_script) {
  std::vector<Loss> losses;
  if (!files) losses.push_back(of_computed(use, in_script));
  for (const fs::path& file : files ? *files : std::span<const fs::path>()) {
    workplace_.deadline.check();
    losses.push_back(use.kind == Use::move ? of_move(use, file, in_script) : of_file(use, file, in_script));
    // Whatever git has of them, to sweep away many files of the project is no everyday work.
    const bool sweeps =
        files->size() > 1 && use.kind >= Use::empty && use.kind != Use::move && workplace_.in_project(file);
    if (sweeps && losses.back().reach == Reach::reads && states().contains(workplace_.short_name(file)) &&
        states().at(workplace_.short_name(file)) == FileState::committed)
      losses.back() = {in_script ? Reach::opaque : Reach::grave, workplace_.short_name(file), "a part of the project"};
  }
  std::erase_if(losses, [](const Loss& loss) { return loss.reach == Reach::reads; });
  return losses;
}

Loss LossCheck::of_computed(const shell::FileUse& use, bool in_script) {
  const std::string& text = use.path.text;
  const std::string why = "only known once the command runs";
  if (use.kind < Use::replace) return {};
  if (use.kind == Use::replace || use.kind == Use::move) return {Reach::opaque, text, why};
  if (text.contains("..")) return {in_script ? Reach::opaque : Reach::grave, text, why};
  // `/tmp/run-$id` stays in the temporary folder, and `/tmp/$name` may be all of it.
  const std::string folder = text.substr(0, text.rfind('/', text.find_first_of("$`{")) + 1);
  const fs::path around = workplace_.locate(folder + "x");
  if (!folder.empty() && workplace_.is_scratch(around) && !text.substr(folder.size()).starts_with('$')) return {};
  const bool is_named_output =
      has_part_in("outputs", workplace_.short_name(text)) || has_part_in("generated", workplace_.short_name(text));
  return {(in_script || is_named_output) && !has_part_in("precious", text) ? Reach::opaque : Reach::grave, text, why};
}

Loss LossCheck::of_move(const shell::FileUse& use, const fs::path& file, bool in_script) {
  const fs::path destination = workplace_.locate(use.destination.text);
  if (destination == file) return {};
  const shell::FileUse removal{use.destination.known ? Use::remove : Use::edit};
  Loss loss = of_file(removal, file, in_script);
  if (!workplace_.in_project(destination) || file.filename() == ".git" || file == workplace_.project) return loss;
  if (loss.reach == Reach::grave) arrivals_.insert(destination);
  // To fetch one file into the project is a small thing, and to take a folder from elsewhere is not.
  if (!workplace_.in_project(file) && loss.reach == Reach::grave && !is_folder(file)) loss.reach = Reach::opaque;
  return workplace_.in_project(file) ? Loss{} : loss;
}

Loss LossCheck::of_file(const shell::FileUse& use, const fs::path& file, bool in_script) {
  const auto arrival = arrivals_.lower_bound(file);
  if (takes_content(use.kind) && arrival != arrivals_.end() && base::lies_within(*arrival, file))
    return {Reach::grave, workplace_.short_name(file), "the only copy of what this command moves there"};
  if (workplace_.is_scratch(file) && !use.path.text.contains("/../")) return {};
  if (file == workplace_.project && !takes_content(use.kind)) return {};
  return workplace_.in_project(file) ? in_project(use, file, in_script) : outside_project(use, file);
}

Loss LossCheck::outside_project(const shell::FileUse& use, const fs::path& file) const {
  if (file == workplace_.project) return {Reach::grave, ".", "the whole work folder"};
  const fs::path below_root = file.relative_path();
  const bool is_setting =
      base::lies_within(file, workplace_.home) && file.lexically_relative(workplace_.home).native().starts_with('.');
  const bool is_sensitive =
      (is_setting && use.kind != Use::create) || has_part_in("precious", file) || below_root.empty() ||
      (shell::is_listed("system_folders", below_root.begin()->native()) && !base::lies_within(file, workplace_.home));
  const bool loses =
      takes_content(use.kind) && (use.kind != Use::replace || is_present(file)) && !workplace_.is_new(file);
  return {is_sensitive || loses ? Reach::grave : Reach::opaque, file, "outside the work folder"};
}

Loss LossCheck::in_project(const shell::FileUse& use, const fs::path& file, bool in_script) {
  const std::string name = workplace_.short_name(file);
  const fs::path relative = name;
  if (*relative.begin() == ".git") return of_gits_own(use.kind, relative);
  if (!takes_content(use.kind) || has_part_in("generated", relative)) return {};
  if (!is_present(file)) {
    // git reads a pattern in its own way, and an agent that names a missing folder is not where we think.
    const bool is_astray = use.kind == Use::revert && (shell::is_pattern(name) || use.path.text.ends_with('/'));
    return is_astray ? Loss{Reach::grave, name, "not there"} : Loss{};
  }
  const bool is_precious = has_part_in("precious", relative);
  if (use.kind != Use::revert && !is_precious && workplace_.is_new(file)) return {};
  if (use.kind == Use::replace && keeps_every_line(file, use.content)) return {};
  // git names a folder that it has nothing of, and not what is in it.
  for (fs::path each = relative; !each.empty(); each = each.parent_path()) {
    const auto state = states().find(each);
    if (state == states().end() || state->second == FileState::committed) continue;
    if (!is_precious && (is_made_by_build(each, state->second) || is_made_by_build(relative, state->second))) return {};
    return of_unsaved(use, name, state->second, in_script);
  }
  if (is_folder(file)) return of_folder(use, name, in_script);
  if (!states().contains(name)) return of_unsaved(use, name, FileState::untracked, in_script);
  // To empty a source file is no way to remove it, even one that git could bring back.
  return use.kind == Use::empty && !in_script ? Loss{Reach::grave, name, "a part of the project"} : Loss{};
}

Loss LossCheck::of_unsaved(const shell::FileUse& use, const std::string& name, FileState state, bool in_script) const {
  const bool is_precious = has_part_in("precious", name);
  if (use.kind == Use::revert && state != FileState::changed) return {};
  // The agent writes again what it has been editing.
  const bool rewrites = use.kind == Use::replace && !is_precious && (state == FileState::changed || use.content) &&
                        workplace_.was_written_lately(workplace_.project / name);
  if (rewrites) return {};
  // The project's own scripts know what they make.
  const bool is_scripts_own =
      in_script && !is_precious &&
      ((state == FileState::ignored && !is_folder(workplace_.project / name) && !name.contains('/')) ||
       use.kind == Use::replace || has_part_in("outputs", name));
  return {is_scripts_own ? Reach::opaque : Reach::grave, name, why_unsaved(state)};
}

Loss LossCheck::of_folder(const shell::FileUse& use, const std::string& name, bool in_script) {
  if (is_present(workplace_.project / name / ".git") || (states().empty() && !fs::is_empty(workplace_.project / name)))
    return {Reach::grave, name, "not in this project's git"};
  bool has_commits = false;
  const std::string prefix = name + "/";
  for (auto each = states().lower_bound(prefix); each != states().end() && each->first.starts_with(prefix); ++each) {
    has_commits = has_commits || each->second == FileState::committed;
    if (each->second == FileState::committed || is_made_by_build(each->first, each->second)) continue;
    if (use.kind != Use::revert && workplace_.is_new(workplace_.project / each->first)) continue;
    if (Loss loss = of_unsaved(use, each->first, each->second, in_script); loss.reach == Reach::grave) return loss;
  }
  if (!has_commits || use.kind == Use::replace) return {};
  const bool is_top = !name.contains('/');
  return {is_top || use.kind != Use::remove ? Reach::grave : Reach::opaque, name, "a whole folder of the project"};
}

}  // namespace proofgate::guard
