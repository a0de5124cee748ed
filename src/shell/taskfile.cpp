#include "shell/taskfile.hpp"

#include <re2/re2.h>

#include <set>

#include "base/yaml.hpp"

namespace proofgate::shell {
namespace {

class TaskfileReader {
 public:
  explicit TaskfileReader(Json file) : file_(std::move(file)) {}

  std::string script_of(const std::string& name) {
    constexpr std::size_t k_max_tasks = 200;
    const Json& task = base::member(base::member(file_, "tasks"), name);
    // One of an included file, which is as unknown as any computed command.
    if (task.is_null() || seen_.size() == k_max_tasks) return seen_.empty() ? "" : "$task\n";
    if (!seen_.insert(name).second) return "";
    std::string script;
    for (const Json& needed : base::member(task, "deps"))
      script += script_of(needed.is_string() ? needed.get<std::string>() : called_by(needed));
    for (const Json& step : task.is_object() ? base::member(task, task.contains("cmd") ? "cmd" : "cmds") : task)
      script += script_of_step(step, task);
    return script;
  }

 private:
  static std::string called_by(const Json& step) { return base::string_member(step, "task").value_or(""); }

  std::string script_of_step(const Json& step, const Json& task) {
    const Json& deferred = step.contains("defer") ? step.at("defer") : step;
    const Json& command = deferred.contains("cmd") ? deferred.at("cmd") : deferred;
    if (!command.is_string()) return script_of(called_by(command));
    const auto folder = base::string_member(task, "dir");
    return filled_in(
        fmt::format("({}{}\n)\n", folder ? fmt::format("cd \"{}\"; ", *folder) : " ", command.get<std::string>()),
        task);
  }

  // A template that is more than a plain variable becomes a computed word.
  std::string filled_in(const std::string& text, const Json& task) const {
    static const RE2 next_template(R"((?s)(.*?)\{\{\s*\.?(.*?)\s*\}\})");
    std::string filled;
    re2::StringPiece rest(text);
    for (std::string before, name; RE2::Consume(&rest, next_template, &before, &name);) {
      const Json& owner = base::member(task, "vars").contains(name) ? task : file_;
      const auto value = base::string_member(base::member(owner, "vars"), name);
      filled.append(before).append(value && !value->contains("{{") ? *value : "${template}");
    }
    return filled.append(rest.data(), rest.size());
  }

  Json file_;
  std::set<std::string> seen_;
};

}  // namespace

std::string taskfile_script(Interpreter& interpreter, const std::string& task, const Site& site) {
  for (const char* name : {"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml", "Taskfile.dist.yml"}) {
    const auto text = interpreter.content_of({name}, site);
    if (!text) continue;
    try {
      return TaskfileReader(base::parse_yaml(*text)).script_of(task);
    } catch (const base::JsonError&) {
      break;
    }
  }
  return "";
}

}  // namespace proofgate::shell
