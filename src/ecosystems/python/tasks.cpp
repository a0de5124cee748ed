#include "ecosystems/python/tasks.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "base/text.hpp"
#include "ecosystems/python/manifests/text_files.hpp"
#include "shell/word.hpp"

namespace proofgate::ecosystems::python {
namespace {

// Writes a task out as lines of shell.
class TaskWriter {
 public:
  explicit TaskWriter(const Json& tasks) : tasks_(tasks) {}

  bool add_named(const std::string& name) {
    const Json& task = base::member(tasks_, name);
    if (task.is_null() || !seen_.insert(name).second) return false;
    add_named("pre_" + name);
    add(task, false);
    add_named("post_" + name);
    return true;
  }

  std::vector<std::string> lines;

 private:
  // A step of a sequence may begin with another task's name.
  void add(const Json& task, bool is_step) {
    static const RE2 placeholder(R"(^-\s*|(^|[^$])\{(?:pos)?args[^{}]*\})");
    if (task.is_string()) {
      std::string line = task.get<std::string>();
      RE2::GlobalReplace(&line, placeholder, R"(\1)");
      if (!is_step || !add_named(std::string(base::cut(line, " ").first))) lines.push_back(std::move(line));
      return;
    }
    if (task.is_array()) {
      for (const Json& step : task) add(step, true);
      return;
    }
    for (const char* key : {"deps", "ref", "sequence", "parallel", "switch", "composite", "chain"}) {
      if (task.contains(key)) add(task[key].is_array() ? task[key] : Json::array({task[key]}), true);
    }
    for (const char* key : {"cmd", "shell"}) {
      shell::Words words;
      for (std::string& word : base::strings_in(base::member(task, key))) words.push_back({std::move(word)});
      if (task.contains(key)) add(words.empty() ? task[key] : Json(shell::quoted(words)), false);
    }
    // A function of the project's, which no shell shows.
    for (const char* key : {"script", "call", "expr"}) {
      if (const auto function = base::string_member(task, key))
        lines.push_back("python -m " + shell::quoted(shell::Words{{std::string(base::cut(*function, ":").first)}}));
    }
  }

  const Json& tasks_;
  std::set<std::string> seen_;
};

// From the names of tox's environments to their commands.
Json tox_tasks(const fs::path& folder) {
  static const RE2 python(R"(\{env_?python\})");
  static const RE2 root(R"(\{tox_?(?:inidir|root)\})");
  static const RE2 continuation(R"(\\\n)");
  Json tasks = Json::object();
  const Json ini = read_ini(text_on_disk(folder / "tox.ini"));
  for (const auto& [name, section] : base::members(ini)) {
    std::string commands = base::string_member(section, "commands").value_or("");
    RE2::GlobalReplace(&commands, python, "python");
    RE2::GlobalReplace(&commands, root, ".");
    RE2::GlobalReplace(&commands, continuation, " ");
    for (const std::string_view line : base::lines(commands)) {
      if (name.starts_with("testenv:")) tasks[name.substr(8)].push_back({{"cmd", line}});
    }
  }
  return tasks;
}

// `hatch run docs:serve` names an environment, whose scripts add to the default one's.
Json hatch_tasks(const fs::path& folder, const Json& pyproject, std::string_view environment) {
  Json environments = value_at(pyproject, "tool.hatch.envs");
  const Json own_file = toml_or_null(text_on_disk(folder / "hatch.toml"));
  if (own_file.contains("envs")) environments.merge_patch(own_file["envs"]);
  Json tasks = Json::object();
  for (const std::string_view name : {std::string_view("default"), environment}) {
    for (const auto& [task, script] : base::members(base::member(base::member(environments, name), "scripts")))
      tasks[task] = script.is_array() ? script : Json::array({script});
  }
  return tasks;
}

Json tasks_of_runner(const fs::path& folder, std::string_view runner, std::string_view environment) {
  static const std::map<std::string_view, const char*> keys{{"poe", "tool.poe.tasks"},
                                                            {"task", "tool.taskipy.tasks"},
                                                            {"pdm", "tool.pdm.scripts"},
                                                            {"rye", "tool.rye.scripts"}};
  if (runner == "tox") return tox_tasks(folder);
  if (runner == "pipenv") return base::member(toml_or_null(text_on_disk(folder / "Pipfile")), "scripts");
  const Json pyproject = toml_or_null(text_on_disk(folder / "pyproject.toml"));
  return runner == "hatch" ? hatch_tasks(folder, pyproject, environment) : value_at(pyproject, keys.at(runner));
}

}  // namespace

std::vector<shell::TaskScript> task_scripts(const std::string& folder, std::string_view runner,
                                            const std::string& task) {
  const std::size_t colon = runner == "hatch" ? task.find(':') : std::string::npos;
  for (fs::path place = fs::path(folder + "/").lexically_normal().parent_path(); place.has_relative_path();
       place = place.parent_path()) {
    const Json tasks = tasks_of_runner(place, runner, std::string_view(task).substr(0, colon));
    if (tasks.empty()) continue;
    TaskWriter writer(tasks);
    for (const std::string_view name : base::split(std::string_view(task).substr(colon + 1), ','))
      writer.add_named(std::string(name));
    std::vector<shell::TaskScript> scripts;
    scripts.reserve(writer.lines.size());
    for (std::string& line : writer.lines) scripts.push_back({place, std::move(line), true});
    return scripts;
  }
  return {};
}

}  // namespace proofgate::ecosystems::python
