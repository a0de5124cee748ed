#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

constexpr int k_max_screened_depth = 24;
constexpr int k_max_screened_commands = 5000;

bool only_rehearses(const Invocation& command) {
  if (command.words.size() <= 4 && command.words.back().text == "--help") return true;
  const auto is_rehearsal = [](const ShellWord& word) { return is_among("rehearsals", word.text); };
  const auto takes_back = [](const ShellWord& word) {
    return word.text.starts_with("--no-dry") || word.text.ends_with("dry-run=false") || word.text == "false";
  };
  return std::ranges::any_of(command.words, is_rehearsal) && std::ranges::none_of(command.words, takes_back);
}

// How many operands the line of hazards.txt has that the command begins with, such as `poetry run`.
std::optional<std::size_t> leading_operands(const Invocation& command, std::string_view relation) {
  std::string name = command.program();
  const ShellWords operands = command.operands();
  for (std::size_t count = 0; count <= 2; ++count) {
    if (is_among(relation, name)) return count;
    if (count >= operands.size()) break;
    name += " " + operands[count].text;
  }
  return std::nullopt;
}

}  // namespace

void Screener::run(const Invocation& command) {
  if (command.words.empty()) return;
  if (command.origin.depth > k_max_screened_depth || ++commands_ > k_max_screened_commands) {
    // Padding must not hide a step, even in a file.
    if (commands_ <= k_max_screened_commands + 1) add_step(command, "");
    return;
  }
  const std::string& path = command.words[0].text;
  const std::string program = command.program();
  const bool only_folder_is_computed = path.contains('/') && path.contains('$') && !program.contains('$');
  if (!command.words[0].known && !only_folder_is_computed) return add_hidden(command);

  if (leading_operands(command, "deferring")) deferred_scripts(command);
  if (is_among("printers", program)) return;
  if (is_among("readers", program)) {
    const bool recursive = is_among("tree_readers", program) || command.has({"-r", "-R", "--recursive"});
    return use_arguments(command, FileUse::Access::read, recursive);
  }
  if (command.origin.on_server && leading_operands(command, "updating")) add_deed(command, "deploy");
  if (!run_wrapped(command) && !file_program(command)) run_program(command);
}

void Screener::run_program(const Invocation& command) {
  const std::string& path = command.words[0].text;
  const std::string program = command.program();
  if (is_among("interpreting_shells", program)) return shell(command);
  if (is_among("interpreters", program)) return interpreter(command);
  if (is_among("package_managers", program)) return package_manager(command);
  if (is_among("database_clients", program)) return database_client(command);
  if (is_among("http_clients", program) || (program == "gh" && command.subcommand() == "api"))
    return http_client(command);
  if (program == "git") return git(command);
  if (program == "make") return make(command);
  if (is_among("task_runners", program) && listed_deed(command).empty()) {
    for (const ShellWord& task : command.operands()) named_task(command, task.text);
    return;
  }
  if (program == "proofgate") return proofgate(command);
  const bool is_installed = path.starts_with("/usr/") || path.starts_with("/bin/") || path.starts_with("/sbin/") ||
                            path.contains("bin/") || path.starts_with('@');
  if (path.contains('/') && !is_installed && !is_among("ordinary", program)) return script_file(command);
  run_by_table(command);
}

bool Screener::run_wrapped(const Invocation& command) {
  const std::string program = command.program();
  const auto places = command.operand_places();
  if (program == "command" && command.words.size() > 1 && base::ascii_lower(command.words[1].text) == "-v") return true;
  if (is_among("command_options", program)) {
    if (const auto text = command.value_of({"-c", "--command", "-S", "--split-string"});
        text && (places.size() < 2 || program != "env")) {
      script(text->text, command.folder, command.origin);
      return true;
    }
  }
  if (const auto skipped = leading_operands(command, "remotes")) {
    // One more operand names the machine or the container.
    if (*skipped + 1 < places.size()) run_elsewhere(command, places[*skipped + 1]);
    if (*skipped + 1 == places.size() && program == "ssh" && (command.input || command.feeder))
      run_elsewhere(command, command.words.size());
    return true;
  }
  const auto skipped = leading_operands(command, "wrappers");
  if (!skipped) return false;
  const auto is_command = [&](std::size_t place) {
    const std::string& word = command.words[place].text;
    const bool is_duration = word.find_first_of("0123456789") == 0;
    const bool is_target = place == places[0] && (program == "flock" || program == "chroot");
    return !base::cut(word, " ").first.contains('=') && !is_duration && !is_target;
  };
  const auto first = std::find_if(places.begin() + static_cast<std::ptrdiff_t>(*skipped), places.end(), is_command);
  if (first == places.end()) return true;
  Invocation inner = command.from(*first);
  const Invocation options = command.before(*first);
  if (const auto folder = options.value_of({"-C", "--chdir", "--directory"}))
    inner.folder = rules::resolved(command.folder, *folder);
  if (inner.words[0].text.contains(' ')) {
    for (const ShellWord& line : command.operands()) script(line.text, inner.folder, inner.origin);
  } else {
    run(inner);
  }
  return true;
}

void Screener::run_elsewhere(const Invocation& command, std::size_t first_word) {
  Invocation inner = command.from(first_word);
  inner.folder = {};
  inner.origin.remote = true;
  inner.origin.on_server = inner.origin.on_server || command.program() == "ssh";
  if (inner.origin.action.empty()) inner.origin.action = command.text();
  if (inner.words.empty()) inner.words = {{"sh"}};
  // ssh hands its words to a shell, and the others run them as they are.
  if (command.program() == "ssh" && !inner.input &&
      !is_among("interpreting_shells", inner.words.size() <= 2 ? inner.program() : ""))
    return script(joined(inner.words), inner.folder, inner.origin);
  run(inner);
}

void Screener::run_by_table(const Invocation& command) {
  const std::string program = command.program();
  const bool is_ordinary = is_among("ordinary", program);
  use_arguments(command, FileUse::Access::may_write);
  if (!is_ordinary) console(command);
  if (!is_among("steady", program) && !is_among("steady", program + " " + command.subcommand())) {
    std::string_view deed = listed_deed(command);
    if (deed.empty() && !is_ordinary) deed = named_deed(command);
    if (!deed.empty()) add_deed(command, deed);
    if (deed.empty() && !is_ordinary && !command.origin.in_file) add_step(command, "", Step::Weight::unrecognised);
    note_doubt(command);
  }
}

void Screener::proofgate(const Invocation& command) {
  const ShellWords operands = command.operands();
  const std::string first = command.subcommand();
  const std::string both = first + (operands.size() > 1 ? " " + operands[1].text : "");
  const bool is_computed = std::ranges::any_of(std::span(operands).first(std::min<std::size_t>(operands.size(), 1)),
                                               [](const ShellWord& word) { return !word.known; });
  if (command.words.back().text != "--help" &&
      (is_computed || is_among("administering", first) || is_among("administering", both)))
    result_.administers = command.text();
  if (const auto output = command.value_of({"-o", "--output"})) overwrite(command, *output, false);
}

void Screener::add_deed(const Invocation& command, std::string_view deed) {
  if (deed == k_no_deed || only_rehearses(command)) return;
  if (command.program() == "gh" && deed == "publish") return github_release(command);
  const bool is_routine = deed == "create";
  Step& step = add_step(command, deed, is_routine ? Step::Weight::routine : Step::Weight::grave);
  if (deed != "publish" && deed != "deploy") return;
  step.shipment = shipment_from(command, Shipment::Kind::tree);
  if (is_among("releasers", command.program())) step.shipment->prelude.doubtful = command.text();
}

Step& Screener::add_step(const Invocation& command, std::string_view verb, Step::Weight weight) {
  std::string action = command.origin.action.empty() ? command.text() : command.origin.action;
  return result_.steps.emplace_back(weight, std::string(verb), std::move(action), true, command.origin.typed);
}

void Screener::add_hidden(const Invocation& command) {
  if (!command.origin.in_file) add_step(command, "");
}

Shipment Screener::shipment_from(const Invocation& command, Shipment::Kind kind) const {
  const bool is_here = !command.origin.remote && (command.folder.known || command.origin.in_file);
  // A script's own `cd "$(dirname "$0")/.."` stays in its project.
  const auto folder = command.folder.known ? locate(command.folder, {"."}) : workplace_.folder;
  return {.kind = kind, .folder = is_here ? folder : std::nullopt, .prelude = prelude_};
}

// A project's own scripts are part of what was verified, so only what the agent adds is doubted.
void Screener::note_doubt(const Invocation& command) {
  if (!command.origin.in_file && !command.origin.remote) prelude_.doubtful = command.text();
}

Screening screen(const ToolCall& call, const Workplace& workplace, bool every_change) {
  using Kind = ToolCall::Kind;
  Screener screener(workplace);
  const ShellWord folder{workplace.folder};
  if (call.kind == Kind::shell) screener.script(call.script, folder, {});
  if (call.kind == Kind::server_tool) screener.server_tool(call, every_change);
  for (const std::string& path : call.paths) {
    screener.use(folder, {path}, call.kind == Kind::write_files ? FileUse::Access::write : FileUse::Access::read,
                 call.kind == Kind::search_files);
  }
  return screener.finish();
}

}  // namespace proofgate::gate
