#include "gate/rules/actions/command_table.hpp"

#include <unordered_map>

#include "base/text.hpp"

namespace proofgate::embedded {
extern const std::string_view rules_commands;
}

namespace proofgate::gate::rules {

const CommandSpec* find_command_spec(std::string_view name) {
  static const auto table = [] {
    std::unordered_map<std::string_view, CommandSpec> result;
    for (const std::string_view line : base::lines(embedded::rules_commands)) {
      if (line.starts_with('#')) continue;
      const auto [names, meaning] = base::cut(line, " = ");
      const auto [words, flags] = base::cut(meaning, " : ");
      const auto [verb, implied] = base::cut(words, " ");
      CommandSpec spec{.verb = verb};
      if (!implied.empty()) spec.words = base::split(implied, ' ');
      if (!flags.empty()) spec.flags = base::split(flags, ' ');
      for (const std::string_view each : base::split(names, ',')) result.emplace(base::trim(each), spec);
    }
    return result;
  }();
  const auto found = table.find(name);
  return found == table.end() ? nullptr : &found->second;
}

}  // namespace proofgate::gate::rules
