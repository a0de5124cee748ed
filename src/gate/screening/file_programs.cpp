#include "base/text.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

bool is_on_other_machine(const ShellWord& path) { return base::cut(path.text, "/").first.contains(':'); }

bool stands_for_contents(const ShellWord& folder) { return folder.text.ends_with("/.") || folder.text.ends_with('/'); }

// sed's `d` with no address, or with all lines as its address.
bool deletes_every_line(const ShellWord& script) {
  return script.text == "d" || script.text == "1,$d" || script.text == "/.*/d" || script.text == "/^/d";
}

}  // namespace

bool Screener::file_program(const Invocation& command) {
  using Reader = void (Screener::*)(const Invocation&);
  static constexpr std::array<std::pair<std::string_view, Reader>, 14> k_readers{{
      {"chmod", &Screener::change_permissions},
      {"chown", &Screener::change_permissions},
      {"chgrp", &Screener::change_permissions},
      {"find", &Screener::find},
      {"fd", &Screener::fd},
      {"xargs", &Screener::xargs},
      {"parallel", &Screener::xargs},
      {"tee", &Screener::fill},
      {"truncate", &Screener::fill},
      {"dd", &Screener::dd},
      {"mkdir", &Screener::create},
      {"touch", &Screener::create},
      {"sed", &Screener::edit_stream},
      {"awk", &Screener::edit_stream},
  }};
  const std::string program = command.program();
  if (const auto* const listed = std::ranges::find(k_readers, program, &std::pair<std::string_view, Reader>::first);
      listed != k_readers.end()) {
    (this->*listed->second)(command);
  } else if (is_among("removers", program)) {
    remove(command, command.operands());
  } else if (is_among("copiers", program)) {
    copy(command);
  } else if (is_among("archivers", program)) {
    archive(command);
  } else {
    return false;
  }
  return true;
}

void Screener::fill(const Invocation& command) {
  for (const ShellWord& file : command.operands())
    command.has({"-a", "--append"}) ? note_edit(command, file)
                                    : overwrite(command, file, command.program() == "truncate");
}

void Screener::dd(const Invocation& command) {
  use_arguments(command, FileUse::Access::read);
  for (const ShellWord& word : command.operands()) {
    if (word.text.starts_with("of=")) overwrite(command, {word.text.substr(3), word.known}, !command.has("count"));
  }
}

void Screener::create(const Invocation& command) {
  for (const ShellWord& path : command.operands()) {
    if (command.program() == "touch") note_edit(command, path);
    const auto made = locate(command.folder, path);
    if (std::error_code unreadable; made && !exists(*made, unreadable)) made_.try_emplace(*made);
  }
}

void Screener::edit_stream(const Invocation& command) {
  const auto any_word = [&](auto predicate) { return std::ranges::any_of(command.words, predicate); };
  const bool edits =
      command.has({"-i", "--in-place"}) || any_word([](const ShellWord& word) { return word.text.starts_with("-i"); });
  const bool deletes_lines = any_word([](const ShellWord& word) { return word.text.ends_with("/d"); });
  const bool empties = any_word(deletes_every_line);
  use_arguments(command, FileUse::Access::read);
  const ShellWords operands = command.operands();
  for (std::size_t index = command.has("-e") ? 0 : 1; edits && index < operands.size(); ++index)
    deletes_lines || empties ? overwrite(command, operands[index], empties) : note_edit(command, operands[index]);
  if (command.program() == "awk" && !operands.empty()) inline_code(command, operands[0].text);
}

void Screener::archive(const Invocation& command) {
  use_arguments(command, FileUse::Access::read, !command.operands().empty());
  if (const auto folder = command.value_of({"-C", "-d"})) use(command.folder, *folder, FileUse::Access::write, true);
  if (command.has("--remove-files")) add_step(command, "delete");
  note_doubt(command);
}

void Screener::copy(const Invocation& command) {
  const std::string program = command.program();
  ShellWords sources = command.operands();
  const auto target_folder = program == "rsync" ? std::nullopt : command.value_of({"--target-directory", "-t"});
  if (sources.size() < (target_folder ? 1 : 2) || (program == "rsync" && command.has({"-n", "--dry-run"}))) return;
  const ShellWord target = target_folder.value_or(sources.back());
  if (!target_folder) sources.pop_back();
  const bool moves = program == "mv" || command.has("--remove-source-files");
  if (moves && target.text == "/dev/null") return remove(command, sources);
  const bool mirrors =
      std::ranges::any_of(command.words, [](const ShellWord& word) { return word.text.starts_with("--delete"); });
  // A link to a file is a way to write it.
  const auto access = program == "ln" ? FileUse::Access::may_write : FileUse::Access::read;
  for (const ShellWord& source : sources) use(command.folder, source, moves ? FileUse::Access::remove : access, true);
  if (is_on_other_machine(target)) {
    add_step(command, mirrors ? "delete" : "upload");
    return;
  }
  if (mirrors && !can_lose(command, target)) add_step(command, "delete");
  const auto folder = locate(command.folder, target);
  std::error_code unreadable;
  const bool into_folder = target_folder || target.text.ends_with('/') || (folder && is_directory(*folder, unreadable));
  if (into_folder && (mirrors || command.has("-T") || stands_for_contents(sources[0])))
    use(command.folder, target, FileUse::Access::write, true);
  for (const ShellWord& source : sources) {
    place_copy(command, source, target, into_folder);
    if (moves) move_away(command, source, folder);
  }
}

void Screener::place_copy(const Invocation& command, const ShellWord& source, const ShellWord& target,
                          bool into_folder) {
  const std::string name = fs::path(source.text).lexically_normal().filename();
  const ShellWord written = into_folder ? ShellWord{target.text + "/" + name, target.known && source.known} : target;
  const bool replaces = !command.has({"-n", "--no-clobber"}) && (!name.empty() || !into_folder);
  if (replaces) overwrite(command, written, source.text.starts_with("/dev/"));
  if (!name.empty()) use(command.folder, written, FileUse::Access::write, true);
}

void Screener::move_away(const Invocation& command, const ShellWord& source, const std::optional<fs::path>& target) {
  note_edit(command, source);
  // What is moved into something new is no less worth keeping.
  made_.clear();
  const auto from = locate(command.folder, source);
  std::error_code unreadable;
  const bool is_local = !from || (workplace_.in_project(*from) && from->filename() != ".git");
  const bool is_thrown_away = target && workplace_.is_scratch(*target) && from && is_directory(*from, unreadable);
  const bool is_fetched =
      target && base::lies_within(*target, workplace_.project) && from && is_regular_file(*from, unreadable);
  if ((!is_local || is_thrown_away) && !is_fetched && !can_lose(command, source)) add_step(command, "move");
}

// Nobody can say afterwards what each file's mode and owner were.
void Screener::change_permissions(const Invocation& command) {
  const ShellWords operands = command.operands();
  if (operands.empty()) return;
  const std::string& mode = operands[0].text;
  const bool is_drastic =
      mode.ends_with("777") || mode.ends_with("000") || mode.ends_with("-rwx") || mode.ends_with("a+rwx");
  const bool recursive = command.has({"-R", "--recursive"});
  for (const ShellWord& path : std::span(operands).subspan(operands.size() > 1 ? 1 : 0)) {
    note_edit(command, path);
    if (recursive) use(command.folder, path, FileUse::Access::write, true);
    const auto file = locate(command.folder, path);
    const bool is_inside = !file || base::lies_within(*file, workplace_.project) || workplace_.is_scratch(*file);
    const bool is_own = file && *file != workplace_.home && base::lies_within(*file, workplace_.home) && !is_drastic;
    const bool opens_up = is_drastic && recursive && !can_lose(command, path);
    if ((!is_inside && !is_own && !mode.ends_with("+x")) || opens_up) add_step(command, "set");
  }
}

}  // namespace proofgate::gate
