#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"

// Programs that run a command or a script of the shell's.
namespace proofgate::shell {
namespace {

bool runs_option(const Invocation& call) {
  return std::ranges::any_of(call.options(), [](const Option& option) { return option.value_sort == "=sh"; });
}

// What the wrapper adds to the command inside it.
Site inside_wrapper(const Invocation& call, Site site) {
  for (const Option& option : call.options()) {
    if (!option.is_listed || option.value_sort == "=")
      site.details.push_back({Detail::Kind::unread, {option.spellings}});
  }
  for (const Operand& operand : call.operands()) {
    if (operand.word.text.contains('=')) note_setting(operand.word, site);
  }
  if (call.has_mode("@privileged")) site.details.push_back({Detail::Kind::meaning, {"sudo"}});
  return site;
}

bool is_shell_text(const std::string& content) {
  const std::string_view first_line = base::cut(content, "\n").first;
  return !content.contains('\0') && (!first_line.starts_with("#!") || first_line.contains("sh"));
}

void read_fed_script(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Site inner = site;
  inner.input.reset();
  inner.feeder.reset();
  if (site.input) return interpreter.run_script(*site.input, inner);
  if (site.fed_file() && site.origin.machine == Origin::Machine::local)
    return read_script_file(interpreter, Invocation({*site.fed_file()}), inner);
  // With nothing to read it is interactive, and no hook sees what is typed into it.
  interpreter.add_hidden((site.feeder ? quoted(*site.feeder) + " | " : "") + quoted(call.words()), site);
}

}  // namespace

void read_wrapper(Interpreter& interpreter, const Invocation& call, const Site& site) {
  const Words& command = call.inner_command();
  if (call.has("-v") && call.program() == "command")
    return interpreter.add({Reach::reads, "read", "command", "", site.origin});
  if (command.empty() && runs_option(call)) return;
  if (command.empty()) {
    const bool opens_shell = call.program() == "su" || call.has("--shell") || call.program() == "script";
    return opens_shell ? read_fed_script(interpreter, call, site) : interpreter.add(describe(call, site));
  }
  // A wrapper such as `railway run` gives the command another machine's credentials.
  if (call.reach() == "opaque") interpreter.add(describe(call, site));
  const Site inner = inside_wrapper(call, site);
  if (!command[0].text.contains(' ')) return interpreter.run_command(command, inner);
  for (const Word& line : command) {
    if (!line.text.starts_with('-')) interpreter.run_script(line, inner);
  }
}

void read_remote_shell(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Site inner = site;
  inner.folder = {};
  inner.origin.machine =
      std::max(site.origin.machine, call.has_mode("@server") ? Origin::Machine::server : Origin::Machine::container);
  if (inner.shown.empty()) inner.shown = quoted(call.words());
  for (const Operand& operand : call.operands())
    inner.details.push_back({Detail::Kind::name, operand.word, Detail::Role::at});
  Effect launch = describe(call, site);
  Words command = call.inner_command();
  const bool is_fed = site.input || site.feeder;
  if (command.empty() &&
      (call.operands().empty() || launch.reach == Reach::reads || (call.has_mode("@container") && !call.has("-t"))))
    return interpreter.add(std::move(launch));
  // What it mounts or reads here still counts.
  launch.reach = Reach::reads;
  launch.verb = "read";
  launch.details.clear();
  interpreter.add(std::move(launch));
  if (command.empty()) command = {{"sh"}};
  // ssh hands its words to a shell, and the others run them as they are.
  if (call.program() == "ssh" && (!is_fed || command[0].text.contains(' ')))
    return interpreter.run_script({joined(command)}, inner);
  interpreter.run_command(std::move(command), inner);
}

void read_shell(Interpreter& interpreter, const Invocation& call, const Site& site) {
  const Words& command = call.inner_command();
  if (call.program() == "eval") {
    return interpreter.run_script(
        {joined(std::span(call.words()).subspan(1)), std::ranges::all_of(call.words(), &Word::known)}, site);
  }
  if (call.has("-n") || call.has("--version")) return interpreter.add({Reach::reads, "", call.name(), "", site.origin});
  if (command.empty() || call.has("-s") || command[0].text == "-") return read_fed_script(interpreter, call, site);
  if (!call.has("-c")) return read_script_file(interpreter, Invocation(command), site);
  // After a shift, or in a function, `$1` is something else.
  const std::string& text = command[0].text;
  const bool keeps_arguments =
      !text.contains("shift") && !text.contains("set ") && !text.contains("()") && !text.contains("function");
  interpreter.run_script(command[0], site, std::span(command).subspan(keeps_arguments ? 1 : command.size()));
}

void read_script_file(Interpreter& interpreter, const Invocation& call, const Site& site) {
  read_program_file(interpreter, call, site, true);
}

void read_program_file(Interpreter& interpreter, const Invocation& call, const Site& site, bool may_be_shell) {
  // `python manage.py` is in the table.
  if (call.has_mode("@console")) return read_by_table(interpreter, call, site);
  const Word& path = call.words()[0];
  if (path.text == "(…)") return interpreter.add_hidden(site.origin.typed, site);
  Effect runner{Reach::opaque, "run",       path.text, site.shown.empty() ? quoted(call.words()) : site.shown,
                site.origin,   site.details};
  runner.details.push_back({Detail::Kind::path, resolved(site.folder, path)});
  for (const Word& word : std::span(call.words()).subspan(1)) {
    runner.details.push_back({Detail::Kind::name, word});
    use_file(runner, FileUse::Kind::mention, site, word);
  }
  runner.source = interpreter.content_of(path, site).value_or("");
  if (runner.source.contains('\0')) runner.source.clear();
  const bool is_written = interpreter.written_to(resolved(site.folder, path)) != nullptr;
  // Which branch of a long script runs is beyond us, and its name and arguments say more than its unused parts.
  const bool has_modes = call.words().size() > 1 && runner.source.contains("esac");
  const std::size_t first = interpreter.effects().size();
  if (may_be_shell && !runner.source.empty() && is_shell_text(runner.source) && !has_modes) {
    if (!interpreter.is_first_visit(site.folder.text + " " + joined(call.words()))) return;
    Site inner = site;
    inner.origin.in_file = !is_written;
    interpreter.run_script({runner.source}, inner,
                           runner.source.contains("shift") || runner.source.contains("()") ? Words() : call.words());
    runner.reach = Reach::works;
  } else if (is_written) {
    read_code(interpreter, runner.source, runner, site);
  }
  if (is_listed("setting_scripts", path.text)) runner.reach = Reach::works;
  read_console(interpreter, call, runner, site);
  Effect by_name;
  judge_by_name(call, site, by_name);
  add_named_runner(interpreter, std::move(runner), by_name.verb, first, site);
}

// These keep a command's text, and run it later. The text may be no command at all, so only what is plain to see
// counts.
void read_deferred(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Site later = site;
  later.origin.in_file = true;
  for (const Word& word : call.operand_words()) {
    std::string_view text = word.text;
    if (base::cut(text, " ").first.contains('=')) text = base::cut(text, "=").second;
    const bool is_command = call.program() != "git" || text.starts_with('!');
    if (text.starts_with('!')) text.remove_prefix(1);
    if (is_command && text.contains(' ')) interpreter.run_script({std::string(text)}, later);
  }
  if (site.input) interpreter.run_script(*site.input, later);
  interpreter.add(describe(call, site));
}

}  // namespace proofgate::shell
