#include "base/text.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

constexpr std::size_t k_max_script_bytes = base::k_mib;

// What `echo`, `printf` or `cat <<END` writes.
std::optional<ShellWord> printed_by(const rules::ShellCommand& command) {
  if (command.words.empty()) return std::nullopt;
  const Invocation printer{.words = command.words};
  if (printer.program() == "cat" && printer.operands().empty()) return command.input;
  if (printer.program() != "echo" && printer.program() != "printf") return std::nullopt;
  const ShellWords operands = printer.operands();
  std::string text = joined(operands);
  for (auto at = text.find("\\n"); at != std::string::npos; at = text.find("\\n", at)) text.replace(at, 2, "\n");
  return ShellWord{text, std::ranges::all_of(operands, &ShellWord::known)};
}

// The scanner marks a variable's value as unknown where the shell would split it into several words.
ShellWords split_fields(const ShellWords& words) {
  ShellWords fields;
  for (const ShellWord& word : words) {
    if (word.known || !word.text.contains(' ') || word.text.find_first_of("$`{(") != std::string::npos) {
      fields.push_back(word);
      continue;
    }
    for (const std::string_view field : base::split(word.text, ' ')) {
      if (!field.empty()) fields.push_back({std::string(field)});
    }
  }
  return fields;
}

bool redirects_tool(const ShellWord& setting) {
  return base::ascii_lower(setting.text).starts_with("npm_config_") || setting.text.starts_with("GIT_");
}

bool prints_nothing(const rules::ShellCommand& command) {
  if (command.words.empty()) return !command.ends_group;
  const auto printed = printed_by(command);
  const std::string line = joined(command.words);
  return (printed && base::trim(printed->text).empty()) || line == ":" || line == "true" ||
         line.starts_with("cat /dev/");
}

}  // namespace

void Screener::script(const std::string& text, const ShellWord& folder, const Origin& origin,
                      std::span<const ShellWord> arguments) {
  rules::ShellValues values{{"PWD", folder}, {"$(mktemp)", {"/tmp/made-by-mktemp"}}, {"TMPDIR", {"/tmp"}}};
  values["$(git rev-parse --show-toplevel)"] = {workplace_.project, folder.text == workplace_.folder};
  values["$(git branch --show-current)"] =
      values["$(git rev-parse --abbrev-ref HEAD)"] = {"HEAD", !text.contains("checkout") && !text.contains("switch")};
  for (const auto& [name, value] : workplace_.variables) values[name] = {value};
  // The first is `$0`.
  for (std::size_t place = 1; place < arguments.size(); ++place) values[std::to_string(place)] = arguments[place];
  const auto scanned = text.size() > k_max_script_bytes ? std::nullopt : rules::scan_shell(text, std::move(values));
  if (!scanned) {
    Origin whole = origin;
    whole.action = text;
    return add_hidden({.words = {{"sh"}}, .origin = whole});
  }
  for (std::size_t index = 0; index < scanned->commands.size(); ++index)
    listed_command(scanned->commands, index, origin.deeper());
}

void Screener::listed_command(const std::vector<rules::ShellCommand>& commands, std::size_t index, Origin origin) {
  const rules::ShellCommand& listed = commands[index];
  Invocation command{.words = split_fields(listed.words), .folder = listed.folder, .input = listed.input};
  if (origin.typed.empty()) origin.typed = command.text();
  command.origin = std::move(origin);
  if (listed.reads_pipe) command.feeder = listed.piped_from ? commands[*listed.piped_from].words : ShellWords{};
  if (listed.piped_from && !command.input) command.input = printed_by(commands[*listed.piped_from]);
  for (const ShellWord& file : listed.files_read) {
    use(command.folder, file, FileUse::Access::read);
    command.feeder = ShellWords{{"cat"}, file};
  }
  for (const ShellWord& setting : listed.environment)
    use(command.folder, {std::string(base::cut(setting.text, "=").second), setting.known}, FileUse::Access::read);

  // `eval "$(ssh-agent)"` and its kin only set variables.
  const bool sets_up = index > 0 && !commands[index - 1].words.empty() && command.words.size() == 2 &&
                       command.words[1].text.ends_with("(…)") && command.words[1].text.size() <= sizeof "$(…)" &&
                       is_among("initialisers", Invocation{.words = commands[index - 1].words}.program());
  const bool is_program = !listed.calls_function || !command.words[0].known || is_among("removers", command.program());
  const std::size_t before = result_.steps.size();
  if (!command.words.empty() && !sets_up && is_program) run(command);
  // A later round sees the loop's other commands, and these settings can point a tool elsewhere.
  if (listed.repeats || std::ranges::any_of(listed.environment, redirects_tool)) {
    for (Step& step : std::span(result_.steps).subspan(before)) {
      if (step.shipment && !command.origin.in_file)
        step.shipment->prelude.doubtful = listed.repeats ? "the loop" : joined(listed.environment);
    }
  }

  for (const ShellWord& file : listed.files_overwritten) {
    overwrite(command, file, prints_nothing(listed));
    const auto printed = printed_by(listed);
    if (const auto path = locate(command.folder, file); path && printed) made_[*path] = printed->text;
  }
  for (const ShellWord& file : listed.files_appended) note_edit(command, file);
}

std::optional<std::string> Screener::content_of(const Invocation& command, const ShellWord& path) const {
  const auto file = command.origin.remote ? std::nullopt : locate({command.folder.text}, path);
  if (!file) return std::nullopt;
  if (const auto made = made_.find(*file); made != made_.end() && !made->second.empty()) return made->second;
  std::error_code missing;
  if (!is_regular_file(*file, missing) || file_size(*file, missing) > k_max_script_bytes) return std::nullopt;
  return base::read_file(*file);
}

void Screener::shell(const Invocation& command) {
  const std::string program = command.program();
  const auto places = command.operand_places();
  if (program == "eval") return script(joined(std::span(command.words).subspan(1)), command.folder, command.origin);
  if (program == "cmd" && !places.empty()) return run(command.from(places[0] + 1));
  const bool takes_text =
      !places.empty() &&
      std::any_of(command.words.begin() + 1, command.words.begin() + static_cast<std::ptrdiff_t>(places[0]),
                  [](const ShellWord& word) {
                    return word.text == "--command" || word.text == "-Command" ||
                           (word.text.starts_with('-') && !word.text.starts_with("--") && word.text.contains('c'));
                  });
  if (takes_text) {
    // After a shift, or in a function, `$1` is something else.
    const std::string& text = command.words[places[0]].text;
    const bool keeps_arguments =
        !text.contains("shift") && !text.contains("set ") && !text.contains("()") && !text.contains("function");
    return script(text, command.folder, command.origin,
                  std::span(command.words).subspan(keeps_arguments ? places[0] + 1 : command.words.size()));
  }
  if (command.has("-n") && command.words[1].text == "-n") return;
  if (!places.empty() && command.words[1].text != "-s" && command.words[places[0]].text != "-")
    return script_file(command.from(places[0]));
  if (command.input) return script(command.input->text, command.folder, command.origin);
  if (!command.feeder) return;
  const bool from_file = command.feeder->size() == 2 && command.feeder->front().text == "cat";
  if (!from_file || command.origin.remote) return add_hidden(command);
  script_file({.words = {command.feeder->back()}, .folder = command.folder, .origin = command.origin.deeper()});
}

void Screener::deferred_scripts(const Invocation& command) {
  // The text may be no command at all, so only what is plain to see counts.
  Origin later = command.origin.deeper();
  later.in_file = true;
  for (const ShellWord& word : command.operands()) {
    std::string_view text = word.text;
    if (base::cut(text, " ").first.contains('=')) text = base::cut(text, "=").second;
    if (text.starts_with('!')) text.remove_prefix(1);
    if (text.contains(' ')) script(std::string(text), command.folder, later);
  }
  if (command.input) script(command.input->text, command.folder, later);
}

void Screener::script_file(const Invocation& command) {
  if (command.words[0].text == "(…)") return add_hidden(command);
  use_arguments(command, FileUse::Access::may_write);
  const std::size_t before = result_.steps.size();
  const auto content = content_of(command, command.words[0]);
  const std::string_view first_line = content ? base::cut(*content, "\n").first : "";
  const bool is_shell =
      content && !content->contains('\0') && (!first_line.starts_with("#!") || first_line.contains("sh"));
  // Which branch of a long script runs is beyond us, and its name and arguments say more than its unused parts.
  const bool has_modes = is_shell && command.words.size() > 1 && content->contains("esac");
  if (is_shell && !has_modes && visited_.insert(command.folder.text + " " + command.words[0].text).second) {
    Origin inner = command.origin;
    const auto path = locate(command.folder, command.words[0]);
    inner.in_file = !path || !made_.contains(*path);
    script(*content, command.folder, inner);
  }
  console(command);
  const std::string_view deed = named_deed(command);
  if (result_.steps.size() == before && !deed.empty()) add_deed(command, deed);
  note_doubt(command);
}

}  // namespace proofgate::gate
