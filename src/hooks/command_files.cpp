#include "hooks/command_files.hpp"

#include <re2/re2.h>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "source/working_tree.hpp"

namespace proofgate::hooks {
namespace {

bool defines_command(const fs::path& file, const std::string& name) {
  if (file.extension() != ".md" && file.extension() != ".toml") return false;
  if (file.filename() != "SKILL.md") return file.stem() == name;
  return file.parent_path().filename() == name ||
         RE2::PartialMatch(base::read_file(file), R"((?m)^name:\W*)" + RE2::QuoteMeta(name) + R"(\W*$)");
}

bool is_as_committed(const fs::path& file, const base::Deadline& deadline) {
  const auto top = source::repository_around(file.parent_path());
  if (!top) return false;
  const source::FileStates states = source::WorkingTree(*top, deadline).file_states({file});
  const auto state = states.find(file.lexically_relative(*top));
  return state != states.end() && state->second == source::FileState::committed;
}

bool is_users_file(const fs::path& file, const fs::path& folder, const base::Deadline& deadline) {
  const fs::path project = source::repository_around(folder).value_or(folder);
  const bool is_in_project = base::lies_within(file, project) && project != base::variable("HOME").value_or("");
  std::error_code missing;
  const fs::path real = canonical(file, missing);
  return !missing && (!is_in_project || is_as_committed(real, deadline));
}

}  // namespace

std::vector<fs::path> folders_above(const fs::path& folder, std::initializer_list<const char*> names) {
  std::vector<fs::path> folders;
  fs::path above;
  for (const fs::path& part : folder) {
    above /= part;
    for (const char* name : names) folders.push_back(above / name);
  }
  return folders;
}

std::vector<fs::path> command_files(const std::vector<fs::path>& folders, std::string_view name) {
  constexpr int k_max_depth = 6;
  // The folders or the plugin of a command go before a colon.
  const std::string last_name(base::split(name, ':').back());
  std::vector<fs::path> files;
  for (const fs::path& folder : folders) {
    std::error_code unreadable;
    fs::recursive_directory_iterator entry(
        folder, fs::directory_options::follow_directory_symlink | fs::directory_options::skip_permission_denied,
        unreadable);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(unreadable)) {
      if (entry.depth() == k_max_depth || entry->path().filename() == "node_modules") entry.disable_recursion_pending();
      if (entry->is_regular_file(unreadable) && defines_command(entry->path(), last_name)) files.push_back(*entry);
    }
  }
  return files;
}

std::vector<app::Message> messages_of(const Expansion& expansion, const fs::path& folder,
                                      const base::Deadline& deadline) {
  using Source = gate::Turn::Source;
  static const RE2 inclusion(R"(!`|```!|[!@]\{)");
  const auto is_users = [&](const fs::path& file) { return is_users_file(file, folder, deadline); };
  if (expansion.files.empty() || !std::ranges::all_of(expansion.files, is_users))
    return {{Source::unverified, expansion.text}};
  std::string written;
  for (const fs::path& file : expansion.files) written += base::read_file(file);
  if (!RE2::PartialMatch(written, inclusion)) return {{Source::command, expansion.text}};
  std::string own;
  std::string included;
  for (const std::string_view line : base::lines(expansion.text))
    (written.contains(line) ? own : included).append(line).append("\n");
  return {{Source::unverified, included}, {Source::command, own}};
}

}  // namespace proofgate::hooks
