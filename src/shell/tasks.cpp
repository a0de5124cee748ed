#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "shell/readers.hpp"
#include "shell/taskfile.hpp"

// Tasks that a manifest or a Makefile gives a name.
namespace proofgate::shell {
namespace {

Site in_project_file(Site site, const Word& folder) {
  site.folder = folder;
  site.origin.in_file = true;
  site.input.reset();
  site.feeder.reset();
  ++site.depth;
  return site;
}

std::vector<std::string> selected_packages(const Interpreter& interpreter, const Invocation& call, const Site& site) {
  if (site.origin.machine != Origin::Machine::local) return {};
  PackageSelection selection{.folder = site.folder.text, .all = call.has("--workspaces")};
  for (const Option& option : call.options()) {
    if (option.value && option.spellings.contains("--filter")) selection.names.push_back(option.value->text);
  }
  return interpreter.surroundings().package_folders(selection);
}

// Gives the task's own lines.
std::string run_task_scripts(Interpreter& interpreter, std::vector<TaskScript> scripts, const Site& site,
                             std::span<const Word> arguments) {
  std::string source;
  for (TaskScript& script : scripts) {
    if (script.takes_arguments) source += script.line + "\n";
    for (const Word& argument : script.takes_arguments ? arguments : std::span<const Word>()) {
      if (argument.text != "--") script.line += " " + quoted({&argument, 1});
    }
    if (interpreter.is_first_visit(script.folder + " " + script.line))
      interpreter.run_script({script.line}, in_project_file(site, {script.folder}));
  }
  return source;
}

// The same; nothing if no package has it.
std::string run_package_task(Interpreter& interpreter, const Invocation& call, const Site& site,
                             const std::string& task, std::span<const Word> arguments = {}) {
  std::string source = call.name() == "task" ? taskfile_script(interpreter, task, site) : "";
  if (!source.empty()) {
    if (interpreter.is_first_visit(site.folder.text + " " + source))
      interpreter.run_script({source}, in_project_file(site, site.folder));
    return source;
  }
  for (const std::string& package : selected_packages(interpreter, call, site)) {
    if (interpreter.written_to({package + "/package.json"})) interpreter.add_hidden(quoted(call.words()), site);
    source += run_task_scripts(interpreter, interpreter.surroundings().task_scripts(package, task), site, arguments);
  }
  return source;
}

// For the gate, which sees no script: `npm run build` builds.
void name_task(Effect& runner, const std::string& task) {
  const std::string_view kind = base::cut(task, ":").first;
  if (!runner.verb.empty() || !is_listed("plain_tasks", kind)) return;
  runner.verb = kind;
  std::erase_if(runner.details, [&](const Detail& detail) { return detail.word.text == kind; });
  runner.details.push_back(
      {.kind = Detail::Kind::meaning, .word = {kind == "test" ? "all" : "project"}, .optional = true});
}

void add_task(Interpreter& interpreter, Effect runner, const std::string& task, std::size_t first, const Site& site) {
  name_task(runner, task);
  if (runner.source.empty() && runner.verb.empty()) runner.reach = std::max(runner.reach, Reach::opaque);
  add_named_runner(interpreter, std::move(runner), verb_in_name(task), first, site);
}

struct Rule {
  std::vector<std::string_view> targets;
  std::vector<std::string_view> needs;
  std::string recipe;
};

std::vector<std::string_view> names_in(std::string_view text) {
  auto names = base::split(base::trim(base::cut(text, "#").first), ' ');
  std::erase(names, "");
  return names;
}

// With the plain variables of the Makefile and of the command line filled in. Any other stays a computed word.
std::string recipe_line(std::string_view line, const std::map<std::string, std::string>& variables) {
  static const RE2 reference(R"((?s)(.*?)\$(?:[({](\w+)[)}]|(\$)))");
  re2::StringPiece rest(line.data(), line.size());
  rest.remove_prefix(std::min(line.size(), line.find_first_not_of("\t @-+")));
  std::string text;
  for (std::string before, name, dollar; RE2::Consume(&rest, reference, &before, &name, &dollar);) {
    const auto value = variables.find(name);
    text.append(before).append(name.empty()               ? dollar
                               : value == variables.end() ? fmt::format("${{{}}}", name)
                                                          : value->second);
  }
  return text.append(rest.data(), rest.size()).append("\n");
}

std::vector<Rule> rules_in(std::string_view makefile, std::map<std::string, std::string> variables) {
  static const RE2 assignment(R"((\w+)\s*[:?]?=\s*([^$#]*?)\s*)");
  std::vector<Rule> rules;
  for (const std::string_view line : base::split(makefile, '\n')) {
    const auto [targets, needs] = base::cut(line, ":");
    if (std::string name, value; RE2::FullMatch(line, assignment, &name, &value)) {
      variables.try_emplace(name, value);
    } else if (line.starts_with('\t')) {
      if (!rules.empty()) rules.back().recipe += recipe_line(line, variables);
    } else if (line.contains(':') && !needs.starts_with('=') && !line.starts_with('#') && !line.starts_with('.')) {
      rules.push_back({names_in(targets), names_in(base::cut(needs, ";").first),
                       recipe_line(base::cut(needs, ";").second, variables)});
    }
  }
  return rules;
}

std::string run_target(Interpreter& interpreter, const std::vector<Rule>& rules, std::string_view target,
                       const Site& site) {
  if (site.depth > 24 || !interpreter.is_first_visit(site.folder.text + " make " + std::string(target))) return "\n";
  const Site inner = in_project_file(site, site.folder);
  std::string source;
  for (const Rule& rule : rules) {
    if (!base::contains(rule.targets, target)) continue;
    for (const std::string_view need : rule.needs) source += run_target(interpreter, rules, need, inner);
    interpreter.run_script({rule.recipe}, inner);
    source += rule.recipe;
  }
  return source;
}

}  // namespace

void add_named_runner(Interpreter& interpreter, Effect runner, std::string_view verb, std::size_t first,
                      const Site& site) {
  Reach inner = runner.reach;
  for (const Effect& effect : std::span(interpreter.effects()).subspan(first)) inner = std::max(inner, effect.reach);
  if (inner >= Reach::opaque && inner < Reach::grave && is_listed("grave_verbs", verb))
    make_grave_by_name(runner, verb, site);
  interpreter.add(std::move(runner));
}

void read_task(Interpreter& interpreter, const Invocation& call, const Site& site) {
  if (call.has_mode("@in_workspace") && !call.operands().empty()) {
    Words words = call.words();
    words[call.operands()[0].place - 1].text = "--filter";
    return interpreter.run_command(std::move(words), site);
  }
  if (call.name() == "task" && call.words().size() == 1)
    return interpreter.run_command({call.words()[0], {"default"}}, site);
  if (call.has_mode("@in_workspaces") && !call.operands().empty()) {
    Words words{call.words().front(), {"--workspaces"}};
    std::ranges::copy(std::span(call.words()).subspan(call.operands()[0].place), std::back_inserter(words));
    return interpreter.run_command(std::move(words), site);
  }
  const Effect runner = describe(call, site);
  // `npm test` names its task as a subcommand, `npm run x` as the first operand, and `run-s a b` as each operand.
  if (call.has_mode("@own_task")) {
    const std::string task(base::cut(call.name(), " ").second == "t" ? "test" : base::cut(call.name(), " ").second);
    const std::size_t first = interpreter.effects().size();
    Effect own = runner;
    own.source = run_package_task(interpreter, call, site, task, call.operand_words());
    return add_task(interpreter, std::move(own), task, first, site);
  }
  if (call.operands().empty() || runner.reach == Reach::reads) return interpreter.add(runner);
  for (const Operand& task : std::span(call.operands()).first(call.has_mode("@several") ? call.operands().size() : 1)) {
    if (!task.word.known) return interpreter.add_hidden(runner.text, site);
    const auto rest = std::span(call.words()).subspan(call.has_mode("@several") ? call.words().size() : task.place + 1);
    const std::size_t first = interpreter.effects().size();
    Effect own = runner;
    own.source = run_package_task(interpreter, call, site, task.word.text, rest);
    // pnpm, Yarn and Bun run an installed program by its bare name too.
    if (own.source.empty() && call.has_mode("@or_program") && !is_listed("plain_tasks", task.word.text))
      return interpreter.run_command(
          {call.words().begin() + static_cast<std::ptrdiff_t>(task.place), call.words().end()}, site);
    add_task(interpreter, std::move(own), task.word.text, first, site);
  }
}

void read_install(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (!call.operands().empty() && !call.has("--global")) use_file(effect, FileUse::Kind::edit, site, {"package.json"});
  interpreter.add(std::move(effect));
  if (!call.operands().empty() || call.has("--ignore-scripts")) return;
  for (const char* task : {"install", "prepare"}) run_package_task(interpreter, call, site, task);
}

void read_package_publish(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Site packing = site;
  if (!call.operands().empty()) packing.folder = resolved(site.folder, call.operands().back().word);
  for (const char* task : {"prepublishOnly", "prepack", "prepare", "postpack"}) {
    if (!call.has("--ignore-scripts")) run_package_task(interpreter, call, packing, task);
  }
  Effect effect = describe(call, site);
  if (!effect.shipment) return interpreter.add(std::move(effect));
  effect.shipment->kind = Shipment::Kind::package;
  // An archive was made earlier, from who knows what.
  const bool is_folder =
      effect.shipment->folder.known && (call.operands().empty() || interpreter.is_folder(packing.folder));
  const auto packages = is_folder ? selected_packages(interpreter, call, packing) : std::vector<std::string>();
  effect.shipment->folder.known = is_folder;
  if (packages.empty()) interpreter.add(effect);
  for (const std::string& package : packages) {
    effect.shipment->folder = {package};
    interpreter.add(effect);
  }
  run_package_task(interpreter, call, packing, "postpublish");
}

void read_python_task(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Words words = call.has_mode("@runs") ? call.inner_command() : call.operand_words();
  if (call.program() == "tox") words.assign(1, call.value_of("-e").value_or(Word{""}));
  const bool is_readable = !words.empty() && words[0].known && site.origin.machine == Origin::Machine::local;
  auto scripts = is_readable ? interpreter.surroundings().python_task(site.folder.text, call.program(), words[0].text)
                             : std::vector<TaskScript>();
  if (scripts.empty()) {
    Reader* usual = call.has_mode("@tasks") ? read_task : read_by_table;
    return (call.has_mode("@runs") ? read_wrapper : usual)(interpreter, call, site);
  }
  if (interpreter.written_to({scripts[0].folder + "/pyproject.toml"}))
    interpreter.add_hidden(quoted(call.words()), site);
  const std::size_t first = interpreter.effects().size();
  Effect runner = describe(call, site);
  runner.source = run_task_scripts(interpreter, std::move(scripts), site, std::span(words).subspan(1));
  add_task(interpreter, std::move(runner), words[0].text, first, site);
}

void read_python_publish(Interpreter& interpreter, const Invocation& call, const Site& site) {
  Effect effect = describe(call, site);
  if (effect.shipment) effect.shipment->kind = Shipment::Kind::package;
  interpreter.add(std::move(effect));
}

void read_make(Interpreter& interpreter, const Invocation& call, const Site& site) {
  const Effect runner = describe(call, site);
  if (runner.reach == Reach::reads) return interpreter.add(runner);
  std::optional<std::string> makefile;
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (!makefile) makefile = interpreter.content_of(call.value_of("--file").value_or(Word{name}), site);
  }
  std::vector<std::string> targets;
  std::map<std::string, std::string> variables;
  for (const Word& operand : call.operand_words()) {
    const auto [name, value] = base::cut(operand.text, "=");
    if (operand.text.contains('=')) variables.emplace(name, value);
    if (!operand.text.contains('=') && !base::parse_number<int>(operand.text)) targets.push_back(operand.text);
  }
  const std::vector<Rule> rules = rules_in(makefile ? *makefile : std::string_view(), std::move(variables));
  // With no target, make takes the first.
  const bool is_bare = targets.empty();
  if (is_bare) targets.emplace_back(rules.empty() || rules[0].targets.empty() ? "build" : rules[0].targets[0]);
  for (const std::string& target : targets) {
    const std::size_t first = interpreter.effects().size();
    Effect own = runner;
    if (is_bare) own.verb = "build";
    own.source = run_target(interpreter, rules, target, site);
    add_task(interpreter, std::move(own), target, first, site);
  }
}

}  // namespace proofgate::shell
