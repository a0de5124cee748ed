#include "base/text.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

bool starts_find_action(const ShellWord& word) {
  return base::contains(std::array{"-delete", "-exec", "-execdir", "-ok", "-okdir"}, word.text);
}

bool is_on_other_machine(const ShellWord& path) { return base::cut(path.text, "/").first.contains(':'); }

// Of a folder, `ls` would print names without their place.
bool is_file_pattern(const ShellWord& path) { return is_pattern(path.text) && fs::path(path.text).has_extension(); }

// sed's `d` with no address, or with all lines as its address.
bool deletes_every_line(const ShellWord& script) {
  return script.text == "d" || script.text == "1,$d" || script.text == "/.*/d" || script.text == "/^/d";
}

// `{}` stands for each of the files.
ShellWords filled_in(std::span<const ShellWord> words, const std::string& mark, const ShellWords& files) {
  ShellWords filled;
  for (const ShellWord& word : words) {
    if (word.text == mark) {
      filled.insert(filled.end(), files.begin(), files.end());
    } else {
      filled.push_back({word.text, word.known && !word.text.contains(mark)});
    }
  }
  return filled;
}

}  // namespace

ShellWords find_selection(const ShellWords& words) {
  auto word = words.begin() + 1;
  while (word != words.end() && base::contains(std::array{"-L", "-H", "-P"}, word->text)) ++word;
  ShellWords roots;
  for (; word != words.end() && !word->text.starts_with('-') && word->text != "!" && word->text != "("; ++word)
    roots.push_back(*word);
  if (roots.empty()) roots.push_back({"."});
  // One name for each side of an `-o`. A test that follows the action holds nothing back.
  ShellWords names(1);
  for (; word != words.end() && !starts_find_action(*word); ++word) {
    const bool negated = word[-1].text == "!" || word[-1].text == "-not";
    if (negated && word->text == "(") return roots;
    if (word->text == "-o" || word->text == "-or" || word->text == ",") names.emplace_back();
    if (word->text == "-empty" && !negated && names.back().text.empty()) names.back() = {".empty.tmp"};
    if ((word->text == "-name" || word->text == "-iname") && !negated && word + 1 != words.end())
      names.back() = word[1];
  }
  if (std::ranges::any_of(names, [](const ShellWord& name) { return name.text.empty(); })) return roots;
  ShellWords selection;
  for (const ShellWord& root : roots) {
    for (const ShellWord& name : names) selection.push_back({root.text + "/**/" + name.text, root.known && name.known});
  }
  return selection;
}

bool Screener::file_program(const Invocation& command) {
  const std::string program = command.program();
  const ShellWords operands = command.operands();
  if (is_among("removers", program)) {
    remove(command, operands);
  } else if (is_among("copiers", program)) {
    copy(command);
  } else if (program == "chmod" || program == "chown" || program == "chgrp") {
    change_permissions(command);
  } else if (program == "find") {
    find(command);
  } else if (program == "xargs" || program == "parallel") {
    xargs(command);
  } else if (program == "fd") {
    const auto option =
        std::ranges::find_if(command.words, [](const ShellWord& word) { return is_among("fd_running", word.text); });
    if (option != command.words.end()) run_for_each(command, option - command.words.begin() + 1, {{"$input", false}});
  } else if (program == "tee" || program == "truncate") {
    for (const ShellWord& file : operands) {
      command.has({"-a", "--append"}) ? note_edit(command, file) : overwrite(command, file, program == "truncate");
    }
  } else if (program == "dd") {
    use_arguments(command, FileUse::Access::read);
    for (const ShellWord& word : operands) {
      if (word.text.starts_with("of=")) overwrite(command, {word.text.substr(3), word.known}, !command.has("count"));
    }
  } else if (program == "mkdir" || program == "touch") {
    for (const ShellWord& path : operands) {
      if (program == "touch") note_edit(command, path);
      const auto made = locate(command.folder, path);
      if (std::error_code unreadable; made && !exists(*made, unreadable)) made_.try_emplace(*made);
    }
  } else if (program == "sed" || program == "awk") {
    const bool edits = std::ranges::any_of(command.words,
                                           [](const ShellWord& word) {
                                             return word.text.starts_with("-i") || word.text.starts_with("--in-place");
                                           }) ||
                       command.has("-i");
    use_arguments(command, FileUse::Access::read);
    const bool deletes_lines = std::ranges::any_of(command.words, [](const ShellWord& word) { return word.text.ends_with("/d"); });
    const bool empties = std::ranges::any_of(command.words, deletes_every_line);
    for (std::size_t index = command.has("-e") ? 0 : 1; edits && index < operands.size(); ++index)
      deletes_lines || empties ? overwrite(command, operands[index], empties) : note_edit(command, operands[index]);
    if (program == "awk" && !operands.empty()) inline_code(command, operands[0].text);
  } else if (is_among("archivers", program)) {
    use_arguments(command, FileUse::Access::read, !operands.empty());
    if (const auto folder = command.value_of({"-C", "-d"})) use(command.folder, *folder, FileUse::Access::write, true);
    if (command.has("--remove-files")) add_step(command, "delete");
    note_doubt(command);
  } else {
    return false;
  }
  return true;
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
  const auto access = moves             ? FileUse::Access::remove
                      : program == "ln" ? FileUse::Access::may_write
                                        : FileUse::Access::read;
  for (const ShellWord& source : sources) use(command.folder, source, access, true);
  if (is_on_other_machine(target)) {
    add_step(command, mirrors ? "delete" : "upload");
    return;
  }
  if (mirrors && !can_lose(command, target)) add_step(command, "delete");
  const auto folder = locate(command.folder, target);
  std::error_code unreadable;
  const bool into_folder = target_folder || target.text.ends_with('/') || (folder && is_directory(*folder, unreadable));
  if (into_folder &&
      (mirrors || command.has("-T") || sources[0].text.ends_with("/.") || sources[0].text.ends_with('/')))
    use(command.folder, target, FileUse::Access::write, true);
  for (const ShellWord& source : sources) {
    const std::string name = fs::path(source.text).lexically_normal().filename();
    const ShellWord written = into_folder ? ShellWord{target.text + "/" + name, target.known && source.known} : target;
    const bool replaces = !command.has({"-n", "--no-clobber"}) && (!name.empty() || !into_folder);
    if (replaces) overwrite(command, written, source.text.starts_with("/dev/"));
    if (!name.empty()) use(command.folder, written, FileUse::Access::write, true);
    if (!moves) continue;
    note_edit(command, source);
    // What is moved into something new is no less worth keeping.
    made_.clear();
    const auto from = locate(command.folder, source);
    const bool is_local = !from || (workplace_.in_project(*from) && from->filename() != ".git");
    const bool is_thrown_away = folder && workplace_.is_scratch(*folder) && from && is_directory(*from, unreadable);
    const bool is_fetched =
        folder && lies_within(*folder, workplace_.project) && from && is_regular_file(*from, unreadable);
    if ((!is_local || is_thrown_away) && !is_fetched && !can_lose(command, source)) add_step(command, "move");
  }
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
    const bool is_inside = !file || lies_within(*file, workplace_.project) || workplace_.is_scratch(*file);
    const bool is_own = file && *file != workplace_.home && lies_within(*file, workplace_.home) && !is_drastic;
    const bool opens_up = is_drastic && recursive && !can_lose(command, path);
    if ((!is_inside && !is_own && !mode.ends_with("+x")) || opens_up) add_step(command, "set");
  }
}

void Screener::find(const Invocation& command) {
  const ShellWords selection = find_selection(command.words);
  Invocation inner = command.from(0);
  if (inner.origin.action.empty()) inner.origin.action = command.text();
  const auto end = command.words.end();
  for (auto word = command.words.begin(); (word = std::find_if(word, end, starts_find_action)) != end; ++word) {
    if (word->text == "-delete") {
      remove(inner, selection);
      continue;
    }
    const auto last =
        std::find_if(word, end, [](const ShellWord& each) { return each.text == ";" || each.text == "+"; });
    inner.words = filled_in(std::span(word + 1, last), "{}", selection);
    run(inner);
    // A later action may have tests of its own.
    if (std::any_of(last, end, [](const ShellWord& each) { return each.text == "-o"; }) &&
        std::any_of(last, end, starts_find_action))
      add_hidden(inner);
    if (command.words.size() > 1) use(command.folder, command.words[1], FileUse::Access::read, true);
  }
}

void Screener::xargs(const Invocation& command) {
  const auto places = command.operand_places();
  if (places.empty()) return;
  Invocation whole = command;
  ShellWords files{{"$input", false}};
  const Invocation feeder{.words = command.feeder.value_or(ShellWords())};
  const std::string source = feeder.words.empty() ? "" : feeder.program();
  if (source == "find") {
    files = find_selection(feeder.words);
    if (whole.origin.action.empty() && is_among("removers", command.from(places[0]).program()))
      whole.origin.action = feeder.text() + " -delete";
  } else if (source == "ls" && !feeder.operands().empty() && std::ranges::all_of(feeder.operands(), is_file_pattern)) {
    files = feeder.operands();
  } else if (command.input && command.input->known && !base::trim(command.input->text).contains(' ')) {
    files = {{std::string(base::trim(command.input->text))}};
  }
  run_for_each(whole, places[0], files);
}

void Screener::run_for_each(const Invocation& command, std::size_t first_word, const ShellWords& files) {
  Invocation inner = command.from(first_word);
  if (inner.words.empty()) return;
  const Invocation options{
      .words = {command.words.begin(), command.words.begin() + static_cast<std::ptrdiff_t>(first_word)}};
  const std::string mark = options.value_of({"-I", "--replace"}).value_or(ShellWord{"{}"}).text;
  const bool has_mark =
      std::ranges::any_of(inner.words, [&](const ShellWord& word) { return word.text.contains(mark); });
  if (!has_mark) inner.words.push_back({mark});
  inner.words = filled_in(inner.words, mark, files);
  inner.input.reset();
  inner.feeder.reset();
  if (inner.words[0].text.contains(' ')) return script(joined(inner.words), inner.folder, inner.origin);
  run(inner);
}

}  // namespace proofgate::gate
