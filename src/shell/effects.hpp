#pragma once

#include <functional>

#include "shell/effect.hpp"
#include "shell/script.hpp"

namespace proofgate::shell {

// One command line that a task stands for.
struct TaskScript {
  std::string folder;
  std::string line;
  // The task's own line, and not one that runs before or after it.
  bool takes_arguments = false;
};

// Which packages of a repository a package manager is told to work on.
struct PackageSelection {
  std::string folder;
  std::vector<std::string> names;
  bool all = false;
};

// What a command's text does not show. Each answers with nothing where there is no machine to look at.
struct Surroundings {
  // PWD is the starting folder.
  Values variables;
  std::function<std::optional<std::string>(const std::string& path)> read_script = [](const std::string&) {
    return std::nullopt;
  };
  std::function<bool(const std::string& path)> is_folder = [](const std::string&) { return false; };
  std::function<bool(const std::string& path)> exists = [](const std::string&) { return false; };
  std::function<std::string(const std::string& folder, const std::string& name)> git_alias =
      [](const std::string&, const std::string&) { return ""; };
  std::function<std::vector<std::string>(const PackageSelection&)> package_folders = [](const PackageSelection&) {
    return std::vector<std::string>();
  };
  // The lines of a task that a Python project's files give to a runner, such as `poe`.
  std::function<std::vector<TaskScript>(const std::string& folder, std::string_view runner, const std::string& task)>
      python_task = [](const std::string&, std::string_view, const std::string&) { return std::vector<TaskScript>(); };
  std::function<std::vector<TaskScript>(const std::string& package, const std::string& task)> task_scripts =
      [](const std::string&, const std::string&) { return std::vector<TaskScript>(); };
  std::function<std::vector<std::string>(const std::string& folder, const std::string& name)> cargo_alias =
      [](const std::string&, const std::string&) { return std::vector<std::string>(); };
  std::function<std::vector<std::string>(const PackageSelection&)> crate_folders = [](const PackageSelection&) {
    return std::vector<std::string>();
  };
};

struct ScriptEffects {
  // In the order in which they run.
  Effects effects;
  // False when the script has functions, `case` or the like, so that the effects are those that it may have.
  bool is_plain = true;
};

// What a script does, seen through wrappers, other shells, tasks and the scripts that it names. What cannot be read is
// a grave effect without a verb.
ScriptEffects effects_of(std::string_view script, const Surroundings& surroundings = {});

// The verb that a name such as `db:drop` or `deleteBucket` says: `read`, a changing one, or nothing.
std::string_view verb_in_name(std::string_view name);

// What SQL statements do: `read` if all are known only to read, `delete` if one loses data, else `set`.
std::string_view verb_of_sql(std::string_view statements);

// Whether a list of programs.txt has the word. An entry may be a pattern.
bool is_listed(std::string_view list, std::string_view word);

}  // namespace proofgate::shell
