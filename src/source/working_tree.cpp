#include "source/working_tree.hpp"

#include "base/text.hpp"

namespace proofgate::source {
namespace {

std::vector<std::string> null_separated(std::string_view output) {
  std::vector<std::string> entries;
  for (const std::string_view entry : base::split(output, '\0')) {
    if (!entry.empty()) entries.emplace_back(entry);
  }
  return entries;
}

}  // namespace

std::optional<fs::path> repository_around(const fs::path& folder) {
  std::error_code unreadable;
  for (fs::path each = fs::weakly_canonical(fs::absolute(folder, unreadable), unreadable); each.has_relative_path();
       each = each.parent_path()) {
    if (exists(each / ".git", unreadable)) return each;
  }
  return std::nullopt;
}

base::Command WorkingTree::command(std::initializer_list<std::string> arguments) const {
  base::Command result = Git({}, Git::Reach::disk_only).command(arguments);
  result.directory = top_;
  // The configuration could name another folder as the tree.
  result.environment["GIT_WORK_TREE"] = top_;
  return result;
}

std::optional<std::string> WorkingTree::answer(std::initializer_list<std::string> arguments) const {
  const auto result = base::run_process(command(arguments), deadline_);
  if (!result.ok()) return std::nullopt;
  return std::string(base::trim(result.output));
}

std::optional<std::string> WorkingTree::commit(const std::string& revision) const {
  return answer({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"});
}

std::optional<std::string> WorkingTree::commit_at(base::Time time) const {
  return commit(
      fmt::format("HEAD@{{{} +0000}}", std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count() - 1));
}

std::string WorkingTree::branch() const { return answer({"branch", "--show-current"}).value_or(""); }

std::vector<WorkingTree::Ref> WorkingTree::refs(const std::string& pattern) const {
  // A push's `*` also matches slashes, and this command's does not.
  const std::string listing =
      Git::output(command({"for-each-ref", "--format=%(refname) %(objectname) %(*objectname) %(taggerdate:unix)", "--",
                           pattern, pattern + "/**"}),
                  deadline_);
  std::vector<Ref> found;
  for (const std::string_view line : base::lines(listing)) {
    const auto fields = base::split(line, ' ');
    Ref& ref = found.emplace_back(std::string(fields.at(0)), std::string(fields.at(fields.size() > 2 ? 2 : 1)));
    if (const auto seconds = fields.size() > 3 ? base::parse_number<std::int64_t>(fields[3]) : std::nullopt)
      ref.tagged_at = base::Time(std::chrono::seconds(*seconds));
  }
  return found;
}

std::set<std::string> WorkingTree::commits_on_no_remote() const {
  const std::string listing = Git::output(command({"rev-list", "--tags", "--not", "--remotes"}), deadline_);
  std::set<std::string> commits;
  for (const std::string_view commit : base::lines(listing)) commits.emplace(commit);
  return commits;
}

std::map<std::string, std::string> WorkingTree::settings() const {
  std::map<std::string, std::string> found;
  for (const std::string& entry : null_separated(Git::output(command({"config", "--list", "--null"}), deadline_))) {
    const auto [name, value] = base::cut(entry, "\n");
    found[std::string(name)] = value;
  }
  return found;
}

FileStates WorkingTree::states_below(const std::set<std::string>& paths, const char* ignored) const {
  base::Command list = command({"--literal-pathspecs", "ls-files", "-v", "-z", "--"});
  base::Command status = command({"--literal-pathspecs", "status", "--porcelain", "-z", "--no-renames", ignored,
                                  "--untracked-files=normal", "--ignore-submodules=dirty", "--"});
  for (base::Command* each : {&list, &status})
    each->arguments.insert(each->arguments.end(), paths.begin(), paths.end());
  Git(top_ / ".git", Git::Reach::disk_only).turn_off_filters(status, deadline_);
  FileStates states;
  for (const std::string& entry : null_separated(Git::output(list, deadline_))) {
    // Any other letter marks assume-unchanged or skip-worktree. A sparse checkout has no such file on disk.
    std::error_code unreadable;
    const bool is_hidden = entry[0] != 'H' && exists(top_ / entry.substr(2), unreadable);
    states[entry.substr(2)] = is_hidden ? FileState::changed : FileState::committed;
  }
  for (const std::string& entry : null_separated(Git::output(status, deadline_))) {
    states[entry.substr(3, entry.size() - (entry.ends_with('/') ? 4 : 3))] = entry[0] == '!'   ? FileState::ignored
                                                                             : entry[0] == '?' ? FileState::untracked
                                                                                               : FileState::changed;
  }
  return states;
}

std::vector<std::string> WorkingTree::changed_files(const fs::path& path) const {
  std::vector<std::string> changed;
  for (const auto& [name, state] : states_below({path}, "--ignored=no")) {
    if (state != FileState::committed) changed.push_back(name);
  }
  return changed;
}

FileStates WorkingTree::file_states(const std::vector<fs::path>& paths) const {
  // git holds each file against each path, so many paths give way to their folders.
  constexpr std::size_t k_max_paths = 32;
  std::set<std::string> roots(paths.begin(), paths.end());
  while (roots.size() > k_max_paths) {
    for (const fs::path root : std::exchange(roots, {})) roots.insert(root == top_ ? root : root.parent_path());
  }
  return states_below(roots, "--ignored=matching");
}

std::vector<std::string> WorkingTree::untracked_files(const fs::path& folder, const std::vector<std::string>& patterns,
                                                      const std::string& ignore_file) const {
  base::Command list = command({"ls-files", "--others", "-z"});
  list.directory = folder;
  for (const std::string& pattern : patterns) list.arguments.push_back("--exclude=" + pattern);
  if (!ignore_file.empty()) list.arguments.push_back("--exclude-per-directory=" + ignore_file);
  return null_separated(Git::output(list, deadline_));
}

}  // namespace proofgate::source
