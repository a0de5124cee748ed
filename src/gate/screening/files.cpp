#include "base/text.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_path_bytes = 4096;

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return exists(symlink_status(path, unreadable));
}

// `a/{b,c}` is a/b and a/c.
ShellWords without_braces(const ShellWord& word) {
  const auto [before, rest] = base::cut(word.text, "{");
  const auto [choices, after] = base::cut(rest, "}");
  if (word.known || !choices.contains(',') || rest.contains('{') || word.text.find_first_of("$`") != std::string::npos)
    return {word};
  ShellWords words;
  for (const std::string_view choice : base::split(choices, ','))
    words.push_back({std::string(before).append(choice).append(after)});
  return words;
}

// For a path that is computed, or on another machine.
bool can_lose_by_name(const Origin& origin, const ShellWord& path) {
  if (path.text.starts_with("/tmp/")) return path.text.size() > 6 && !path.text.contains("..");
  const bool computed = !path.known && path.text.contains('$');
  const bool relative = path.known && !path.text.starts_with('/') && !path.text.starts_with('~');
  if (origin.in_file && !origin.remote) return !has_precious_name(path.text) && (computed || relative);
  return (computed || relative) && !path.text.contains("..") && has_disposable_name(path.text);
}

bool matters_outside_project(const fs::path& file, const fs::path& home) {
  const bool is_setting = file.parent_path() == home && file.filename().native().starts_with('.');
  const fs::path below_root = file.relative_path();
  return is_present(file) || is_setting || has_precious_name(file) ||
         (!below_root.empty() && is_among("system_folders", below_root.begin()->native()));
}

Invocation with_redirection(Invocation command, const ShellWord& path) {
  const bool is_operand = std::ranges::find(command.words, path.text, &ShellWord::text) != command.words.end();
  if (!is_operand && command.origin.action.empty() && !joined(command.words).contains('\n'))
    command.origin.action = base::trim(command.text() + " > " + quoted_for_shell(path));
  return command;
}

}  // namespace

std::optional<fs::path> Screener::locate(const ShellWord& folder, const ShellWord& path) const {
  const ShellWord whole = rules::resolved(folder, path);
  if (!whole.known || path.text.empty() || whole.text.size() > k_max_path_bytes) return std::nullopt;
  return workplace_.locate(whole.text);
}

void Screener::use(const ShellWord& folder, const ShellWord& path, FileUse::Access access, bool recursive) {
  for (const ShellWord& word : without_braces(path)) {
    // A guess will do here: it can only protect more.
    const auto pattern = locate({folder.text}, {word.text});
    if (!pattern) continue;
    for (fs::path& file : workplace_.matches(*pattern)) result_.files.push_back({std::move(file), access, recursive});
  }
}

void Screener::use_arguments(const Invocation& command, FileUse::Access access, bool recursive) {
  for (const ShellWord& word : std::span(command.words).subspan(1)) {
    // `--file=PATH`, `of=PATH`, `@PATH`, and the `PATH:/inside` of a mount.
    std::string_view path = std::string_view(word.text).substr(word.text.rfind('=') + 1);
    if (path.starts_with('@')) path.remove_prefix(1);
    path = base::cut(path, ":").first;
    if (!path.starts_with('-') && !path.contains('\n')) use(command.folder, {std::string(path)}, access, recursive);
  }
  if (recursive && command.operands().size() < 2) use(command.folder, {"."}, access, true);
}

// Whether nothing is lost with it: it is written again by a build, is in git, or is the agent's own.
bool Screener::can_lose(const Invocation& command, const ShellWord& path) const {
  if (path.text.contains("..") && !path.known) return false;
  const auto file = command.origin.remote ? std::nullopt : locate(command.folder, path);
  if (!file) return can_lose_by_name(command.origin, path);
  if (workplace_.is_scratch(*file) && !path.text.starts_with("..")) return true;
  if (!workplace_.in_project(*file)) return false;
  const fs::path relative = file->lexically_relative(workplace_.project);
  if (relative.parent_path() == ".git") return relative.extension() == ".lock";
  if (has_disposable_name(relative) && *relative.begin() != ".git") return true;
  if (made_.contains(*file)) return true;
  if (has_precious_name(relative)) return false;
  return std::ranges::all_of(workplace_.matches(*file), [&](const fs::path& each) {
    // An agent that removes what is not there has the wrong idea of where it is. A project's script only tidies.
    if (!is_present(each)) return command.origin.in_file;
    if (workplace_.is_new(each)) return true;
    std::error_code unreadable;
    const bool is_one_file = each == *file && !is_directory(each, unreadable);
    if (!is_one_file && !command.origin.in_file) return false;
    const GitState state = workplace_.git_state(each);
    return (state == GitState::committed && is_one_file) || (state == GitState::ignored && command.origin.in_file);
  });
}

void Screener::remove(const Invocation& command, const ShellWords& paths) {
  Invocation losing{.words = {{"rm"}, {"-r"}}, .origin = command.origin};
  for (const ShellWord& written : paths) {
    for (const ShellWord& path : without_braces(written)) {
      if (!command.origin.remote) use(command.folder, path, FileUse::Access::remove, true);
      note_edit(command, path);
      if (can_lose(command, path)) continue;
      // Users name a project's files from its top.
      const auto file = command.origin.remote ? std::nullopt : locate(command.folder, path);
      const bool is_inside = file && base::lies_within(*file, workplace_.project);
      losing.words.push_back(is_inside ? ShellWord{file->lexically_relative(workplace_.project)}
                                       : rules::resolved(command.folder, path));
    }
  }
  if (losing.words.size() > 2) add_step(losing, "delete");
}

void Screener::overwrite(const Invocation& command, const ShellWord& path, bool empties) {
  const std::string name = rules::resolved(command.folder, path).text;
  const bool is_device = name.starts_with("/dev/") && !name.starts_with("/dev/shm/");
  if (is_device && (is_among("harmless_devices", name) || name.starts_with("/dev/fd/"))) return;
  note_edit(command, path);
  const auto file = command.origin.remote ? std::nullopt : locate(command.folder, path);
  bool loses = is_device || (empties && (path.known || !command.origin.in_file));
  if (file && workplace_.in_project(*file)) {
    const fs::path relative = file->lexically_relative(workplace_.project);
    const bool is_hook = relative.parent_path() == ".git/hooks" || relative.parent_path() == ".git/info";
    const auto is_only_copy = [&] {
      return !command.origin.in_file && workplace_.git_state(*file) == GitState::untracked;
    };
    loses = loses || (is_present(*file) && !is_hook && (has_precious_name(relative) || is_only_copy()));
  } else if (file) {
    loses = loses || matters_outside_project(*file, workplace_.home);
  } else {
    loses = loses || (command.origin.remote && name.starts_with('/'));
  }
  // To empty a source file is no way to remove it, even one that git could bring back.
  const bool blanks_source =
      empties && file && is_present(*file) && workplace_.in_project(*file) && !command.origin.in_file &&
      !has_disposable_name(file->lexically_relative(workplace_.project)) && !workplace_.is_new(*file);
  if (blanks_source || (loses && !can_lose(command, path))) add_step(with_redirection(command, path), "overwrite");
  if (file && !is_present(*file)) made_.try_emplace(*file);
}

void Screener::note_edit(const Invocation& command, const ShellWord& path) {
  if (command.origin.remote) return;
  use(command.folder, path, FileUse::Access::write);
  const auto file = locate(command.folder, path);
  const bool is_source = file && base::lies_within(*file, workplace_.project);
  if (command.origin.in_file || (file && !is_source)) return;
  const bool is_output = is_source && has_disposable_name(file->lexically_relative(workplace_.project));
  (is_source && !is_output ? prelude_.edits : prelude_.doubtful) =
      command.origin.typed.empty() ? "> " + path.text : command.origin.typed;
}

}  // namespace proofgate::gate
