#include "shell/interpreter.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/text.hpp"
#include "shell/expansion.hpp"
#include "shell/readers.hpp"

namespace proofgate::shell {
namespace {

constexpr int k_max_depth = 24;
constexpr int k_max_commands = 5000;
constexpr std::size_t k_max_script_bytes = 1024 * 1024;

// What `echo`, `printf` or `cat <<END` writes.
std::optional<Word> printed_by(const Command& command) {
  if (command.words.empty()) return command.ends_group ? std::nullopt : std::optional(Word{});
  const Invocation printer(command.words);
  const Words operands = printer.operand_words();
  if (printer.name() == "cat" && operands.empty()) return command.input;
  if (printer.name() == ":" || printer.name() == "true" || joined(command.words).starts_with("cat /dev/"))
    return Word{};
  if (printer.name() != "echo" && printer.name() != "printf") return std::nullopt;
  static const RE2 line_end(R"(\\n)");
  std::string text = joined(operands);
  RE2::GlobalReplace(&text, line_end, "\n");
  return Word{text, std::ranges::all_of(operands, &Word::known)};
}

bool prints_from_git(const Words& words) {
  if (words.empty()) return false;
  const Invocation printer(words);
  return printer.name() == "git show" || printer.name() == "git cat-file";
}

// `eval "$(ssh-agent)"` and its kin only set variables.
bool only_sets_variables(const Command& command, const Command& previous) {
  return command.words.size() == 2 && (command.words[1].text == "$(…)" || command.words[1].text == "(…)") &&
         !previous.words.empty() && is_listed("initialisers", Invocation(previous.words).program());
}

bool is_harmless_device(const std::string& path) { return is_listed("harmless_devices", path); }

std::string path_key(const Word& path) { return std::filesystem::path(path.text + "/").lexically_normal(); }

// Our files say nothing of another machine's, and on a server every change is a grave one.
void settle_elsewhere(Effect& effect) {
  const bool on_server = effect.origin.machine == Origin::Machine::server;
  for (const FileUse& use : std::exchange(effect.files, {})) {
    const std::string& path = use.path.text;
    const bool is_scratch = path.starts_with("/tmp/") && !path.contains("..") && !path.starts_with("/tmp/*");
    const bool is_output = use.path.known && !path.starts_with('/') && is_listed("outputs", base::cut(path, "/").first);
    const bool loses =
        use.kind >= FileUse::Kind::revert || (use.kind == FileUse::Kind::replace && path.starts_with('/'));
    if (use.writes() && !is_scratch && (on_server || (loses && !is_output))) effect.reach = Reach::grave;
  }
  if (on_server && is_listed("updating", effect.name)) {
    effect.verb = "deploy";
    effect.shipment.emplace();
  }
  if (on_server && effect.reach != Reach::reads) effect.reach = Reach::grave;
  if (effect.shipment) effect.shipment->folder.known = false;
  effect.moves_refs = effect.administers = false;
  effect.switches_to.reset();
}

}  // namespace

void Interpreter::run_script(const Word& text, const Site& site, std::span<const Word> arguments) {
  Values values = surroundings_.variables;
  values["PWD"] = site.folder;
  const bool keeps_branch = !text.text.contains("checkout") && !text.text.contains("switch");
  values["$(git branch --show-current)"] = values["$(git rev-parse --abbrev-ref HEAD)"] = {"HEAD", keeps_branch};
  for (std::size_t place = 1; place < arguments.size(); ++place) values[std::to_string(place)] = arguments[place];
  const auto script = text.text.size() > k_max_script_bytes ? std::nullopt : parse_script(text.text, std::move(values));
  if (!script) return add_hidden(text.text, site);
  result_.is_plain = result_.is_plain && script->followed && text.known;
  for (std::size_t index = 0; index < script->commands.size(); ++index) {
    const Command& command = script->commands[index];
    if (index > 0 && only_sets_variables(command, script->commands[index - 1])) continue;
    for (const Command& round : expanded(command))
      run_listed(round, command.piped_from ? &script->commands[*command.piped_from] : nullptr, site);
  }
}

void Interpreter::run_listed(const Command& command, const Command* feeder, Site site) {
  site.folder = command.folder;
  if (site.depth == 0) {
    site.origin.typed = base::trim(quoted(command.environment) + " " + quoted(command.words));
    site.origin.folder = command.folder;
  }
  site.input = command.input ? command.input : feeder ? printed_by(*feeder) : std::nullopt;
  site.feeder = command.reads_pipe ? std::optional(feeder ? feeder->words : Words()) : std::nullopt;
  Effect reading{.reach = Reach::reads, .verb = "read", .name = "<", .origin = site.origin};
  for (const Word& file : command.files_read) {
    site.feeder = Words{{"cat"}, file};
    site.details.push_back({Detail::Kind::path, resolved(site.folder, file)});
    reading.files.push_back({FileUse::Kind::read, resolved(site.folder, file)});
  }
  for (const Word& setting : command.environment) {
    note_setting(setting, site);
    reading.files.push_back(
        {FileUse::Kind::read, resolved(site.folder, {std::string(base::cut(setting.text, "=").second)})});
  }
  if (command.repeats) site.doubt = "the loop";
  if (command.repeats && !site.origin.in_file) site.details.push_back({Detail::Kind::unread, {"in a loop"}});
  const std::size_t first = result_.effects.size();
  // A function's body is listed where it is defined.
  const bool is_program = !command.calls_function || !command.words[0].known || find_program(command.words[0].text);
  if (is_program) run_command(command.words, site);
  if (result_.effects.size() > first && site.origin.machine == Origin::Machine::local)
    std::ranges::move(reading.files, std::back_inserter(result_.effects[first].files));
  add_redirections(command, site);
}

void Interpreter::add_redirections(const Command& command, const Site& site) {
  const auto redirect = [&](const Word& file, FileUse use, const char* verb) {
    use.path = resolved(site.folder, file);
    if (is_harmless_device(use.path.text)) return;
    const std::string arrow = (use.kind == FileUse::Kind::edit ? ">> " : "> ") + quoted({&file, 1});
    const std::string line = std::string(base::trim(quoted(command.words) + " " + arrow));
    Effect effect{.reach = Reach::works, .verb = verb, .name = ">", .origin = site.origin};
    effect.text = site.shown.empty() ? line : site.shown;
    if (!site.origin.in_file && site.depth == 0) effect.origin.typed = line;
    effect.details = {{Detail::Kind::path, use.path, Detail::Role::to}};
    effect.files = {std::move(use)};
    add(std::move(effect));
  };
  for (const Word& file : command.files_overwritten) {
    FileUse use{FileUse::Kind::replace};
    if (const auto printed = printed_by(command)) use.content = printed->text;
    if (use.content && base::trim(*use.content).empty()) use.kind = FileUse::Kind::empty;
    if (prints_from_git(command.words)) use.kind = FileUse::Kind::revert;
    redirect(file, std::move(use), "overwrite");
  }
  for (const Word& file : command.files_appended) redirect(file, {FileUse::Kind::edit}, "append");
}

void Interpreter::run_command(Words words, Site site) {
  if (words.empty()) return;
  if (++site.depth > k_max_depth || ++commands_ > k_max_commands) {
    // Padding must not hide a step, even in a file.
    site.origin.in_file = false;
    if (commands_ <= k_max_commands + 1) add_hidden(quoted(words), site);
    return;
  }
  const std::string& path = words[0].text;
  const bool only_folder_is_computed = path.contains('/') && path.rfind('$') < path.rfind('/');
  if (!words[0].known && !only_folder_is_computed) return add_hidden(quoted(words), site);
  const Invocation call(std::move(words));
  for (const Option& option : call.options()) {
    if (option.value && option.value_sort == "=dir") site.folder = resolved(site.folder, *option.value);
    if (option.value && option.value_sort == "=sh") run_script(*option.value, site);
  }
  reader_of(call)(*this, call, site);
}

void Interpreter::add(Effect effect) {
  // A project's scripts are full of computed words and of programs of its own.
  if (effect.origin.in_file && effect.reach == Reach::unrecognised) effect.reach = Reach::opaque;
  std::erase_if(effect.files, [](const FileUse& use) {
    return use.kind != FileUse::Kind::remove && is_harmless_device(use.path.text);
  });
  if (effect.origin.machine != Origin::Machine::local) settle_elsewhere(effect);
  for (const FileUse& use : effect.files) {
    if (use.content) written_[path_key(use.path)] = *use.content;
    if (effect.name == "mkdir") made_folders_.insert(path_key(use.path));
  }
  result_.effects.push_back(std::move(effect));
}

void Interpreter::add_hidden(const std::string& text, const Site& site) {
  add({.reach = site.origin.in_file ? Reach::opaque : Reach::grave,
       .text = site.shown.empty() ? text : site.shown,
       .origin = site.origin});
}

const std::string* Interpreter::written_to(const Word& path) const {
  const auto found = written_.find(path_key(path));
  return found == written_.end() ? nullptr : &found->second;
}

std::optional<std::string> Interpreter::content_of(const Word& path, const Site& site) const {
  if (site.origin.machine != Origin::Machine::local || !path.known) return std::nullopt;
  // A script's own `cd "$(dirname "$0")"` is a folder that we cannot follow, and a guess finds more than none.
  const Word file = resolved({site.folder.text}, path);
  if (const std::string* written = written_to(file)) return *written;
  return surroundings_.read_script(file.text);
}

bool Interpreter::is_folder(const Word& path) const {
  return path.known && (made_folders_.contains(path_key(path)) || surroundings_.is_folder(path.text));
}

ScriptEffects effects_of(std::string_view script, const Surroundings& surroundings) {
  Interpreter interpreter(surroundings);
  const auto folder = surroundings.variables.find("PWD");
  interpreter.run_script({std::string(script)},
                         {.folder = folder == surroundings.variables.end() ? Word{} : folder->second});
  return interpreter.finish();
}

}  // namespace proofgate::shell
