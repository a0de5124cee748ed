#include <re2/re2.h>

#include "base/text.hpp"
#include "gate/screening/deeds.hpp"
#include "gate/screening/screener.hpp"

namespace proofgate::gate {
namespace {

fs::path package_around(const fs::path& folder) {
  std::error_code unreadable;
  for (fs::path each = folder; each.has_relative_path(); each = each.parent_path()) {
    if (exists(each / "package.json", unreadable)) return each;
  }
  return folder;
}

// The packages that a command works on: the one around its folder, or the workspaces that it selects.
std::vector<fs::path> selected_packages(const Invocation& command, const Workplace& workplace) {
  const fs::path root = package_around(workplace.locate(command.folder.text));
  const bool is_npm = command.program() == "npm";
  const auto wanted = is_npm ? command.value_of({"--workspace", "-w"}) : command.value_of({"--filter", "-F"});
  if (!wanted && !command.has({"--workspaces", "-ws", "-r", "--recursive"})) return {root};
  std::vector<fs::path> all;
  std::vector<fs::path> named;
  for (const char* pattern : {"[!n]*/package.json", "[!n]*/*/package.json", "n[!o]*/package.json"}) {
    for (const fs::path& manifest : workplace.matches(root / pattern)) {
      const fs::path folder = manifest.parent_path();
      if (is_pattern(folder.native())) continue;
      all.push_back(folder);
      if (wanted && (base::string_member(manifest_in(folder), "name") == wanted->text ||
                     folder == workplace.locate((root / wanted->text).native())))
        named.push_back(folder);
    }
  }
  const auto selects = [](const ShellWord& word) { return is_among("selectors", base::cut(word.text, "=").first); };
  return named.size() == 1 && std::ranges::count_if(command.words, selects) == 1 ? named : all;
}

}  // namespace

void Screener::package_manager(Invocation command) {
  if (const auto folder = command.value_of({"--prefix", "--dir", "--cwd", "-C"}))
    command.folder = rules::resolved(command.folder, *folder);
  const auto places = command.operand_places();
  const std::string name = places.empty() ? "install" : command.words[places[0]].text;
  const auto after = [&](std::size_t operand) { return std::span(command.words).subspan(places[operand] + 1); };
  if (!places.empty() && !command.words[places[0]].known) return add_hidden(command);

  if (name == "workspace" && places.size() > 2) {
    command.words[places[0]].text = "--filter";
    return run(command.from(0));
  }
  if (is_among("publishing", name) ||
      (name == "npm" && places.size() > 1 && command.words[places[1]].text == "publish"))
    return publish_package(command);
  if (is_among("script_commands", name)) {
    if (places.size() > 1) named_task(command, command.words[places[1]].text, after(1));
  } else if (name == "test" || name == "t" || name == "start" || name == "stop" || name == "restart") {
    package_script(command, name == "t" ? "test" : name, after(0));
  } else if (name == "version" && (places.size() > 1 || command.program() == "yarn")) {
    prelude_.commits = command.text();
    prelude_.new_refs["refs/tags/v"] = "HEAD";
    package_script(command, "version", {});
  } else if (const std::string_view deed = listed_deed(command); !deed.empty()) {
    add_deed(command, deed);
  } else if (is_among("installing", name)) {
    install_packages(command, places.size() > 1);
  } else if (name == "pkg" && places.size() > 1 && command.words[places[1]].text != "get") {
    note_edit(command, {"package.json"});
  } else if (command.program() != "npm" && !is_among("manager_commands", name) &&
             !package_script(command, name, after(0))) {
    // pnpm, Yarn and Bun run a script or an installed program by its bare name.
    run(command.from(places[0]));
  }
}

void Screener::install_packages(const Invocation& command, bool changes_manifest) {
  if (changes_manifest && !command.origin.in_file) prelude_.edits = command.text();
  if (changes_manifest) return;
  for (const char* script : {"install", "prepare"}) package_script(command, script, {});
}

void Screener::publish_package(const Invocation& command) {
  Invocation packing = command;
  const ShellWords operands = command.operands();
  const bool names_source = operands.size() > 1 && operands.back().text != "publish";
  if (names_source) packing.folder = rules::resolved(command.folder, operands.back());
  if (!command.has("--ignore-scripts")) {
    for (const char* script : {"prepublishOnly", "pack", "prepare"}) package_script(packing, script, {});
  }
  const std::size_t before = result_.steps.size();
  add_deed(command, "publish");
  if (result_.steps.size() == before) return;
  const Step step = result_.steps.back();
  result_.steps.pop_back();
  const Shipment shipment = shipment_from(packing, Shipment::Kind::package);
  std::error_code unreadable;
  if (!shipment.folder || !is_directory(*shipment.folder, unreadable)) {
    result_.steps.emplace_back(step).shipment->folder.reset();
    return;
  }
  auto packages = selected_packages(packing, workplace_);
  if (packages.empty()) packages.push_back(*shipment.folder);
  for (const fs::path& package : packages) {
    result_.steps.emplace_back(step).shipment = shipment;
    result_.steps.back().shipment->folder = package;
  }
  package_script(packing, "postpublish", {});
}

// With the scripts that npm runs before and after it.
bool Screener::package_script(const Invocation& command, const std::string& name,
                              std::span<const ShellWord> arguments) {
  if (command.origin.remote) return false;
  bool found = false;
  for (const fs::path& package : selected_packages(command, workplace_)) {
    const auto made = made_.find(package / "package.json");
    if (made != made_.end() && !made->second.empty()) add_hidden(command);
    const Json manifest = manifest_in(package);
    for (const std::string& each : {"pre" + name, name, "post" + name}) {
      auto line = base::string_member(base::member(manifest, "scripts"), each);
      if (!line || each == "pack") continue;
      found = found || each == name;
      for (const ShellWord& argument : each == name ? arguments : std::span<const ShellWord>()) {
        if (argument.text != "--" && !is_among("selectors", argument.text)) *line += " " + quoted_for_shell(argument);
      }
      Origin inner = command.origin;
      inner.in_file = true;
      if (visited_.insert(package.string() + " " + *line).second) script(*line, {package}, inner);
    }
  }
  return found;
}

// A task's name can say what its commands do not show, as when "deploy" runs `node tool.js`.
void Screener::named_task(const Invocation& command, const std::string& name, std::span<const ShellWord> arguments) {
  if (name.contains('$')) return add_hidden(command);
  const std::size_t before = result_.steps.size();
  package_script(command, name, arguments);
  const std::string_view deed = named_deed(name);
  if (result_.steps.size() == before && !deed.empty()) add_deed(command, deed);
  if (!is_among("steady_tasks", base::cut(name, ":").first)) note_doubt(command);
}

void Screener::make(Invocation command) {
  if (command.has({"-n", "--dry-run"})) return;
  if (const auto folder = command.value_of({"-C", "--directory"}))
    command.folder = rules::resolved(command.folder, *folder);
  const std::string makefile =
      content_of(command, command.value_of({"-f"}).value_or(ShellWord{"Makefile"})).value_or("");
  for (const ShellWord& target : command.operands()) {
    if (target.text.contains('=')) continue;
    const std::size_t before = result_.steps.size();
    make_target(command, makefile, target.text);
    const std::string_view deed = named_deed(target.text);
    if (result_.steps.size() == before && !deed.empty()) add_deed(command, deed);
    if (!is_among("steady_tasks", target.text)) note_doubt(command);
  }
}

void Screener::make_target(const Invocation& command, std::string_view makefile, const std::string& target) {
  if (makefile.empty() || !visited_.insert(command.folder.text + " make " + target).second) return;
  Origin inner = command.origin.deeper();
  inner.in_file = true;
  bool in_recipe = false;
  for (const std::string_view line : base::split(makefile, '\n')) {
    if (line.starts_with('\t') && in_recipe) {
      static const RE2 variable(R"(\$\((\w+)\))");
      std::string recipe(line.substr(std::min(line.size(), line.find_first_not_of("\t@-+"))));
      RE2::GlobalReplace(&recipe, variable, "${\\1}");
      script(recipe, command.folder, inner);
    } else if (!base::trim(line).empty() && !line.starts_with('#')) {
      const auto [targets, needs] = base::cut(line, ":");
      in_recipe = line.contains(':') && !needs.starts_with('=') && base::contains(base::split(targets, ' '), target);
      for (const std::string_view need : base::split(in_recipe ? base::trim(needs) : "", ' ')) {
        if (!need.empty()) make_target(command, makefile, std::string(need));
      }
    }
  }
}

}  // namespace proofgate::gate
