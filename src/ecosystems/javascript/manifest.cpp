#include "ecosystems/javascript/manifest.hpp"

#include <map>

#include "base/text.hpp"

namespace proofgate::ecosystems::javascript {

std::optional<std::string> Manifest::script(std::string_view event) const {
  const auto written = [&](std::string_view name) {
    auto text = base::string_member(base::member(content, "scripts"), name);
    return text && !base::trim(*text).empty() ? text : std::nullopt;
  };
  const bool is_implied = event == "install" && has_binding_gyp && base::member(content, "gypfile") != false &&
                          !written("install") && !written("preinstall");
  return is_implied ? "node-gyp rebuild" : written(event);
}

std::vector<std::string> Manifest::program_files() const {
  if (const auto only = base::string_member(content, "bin")) return {*only};
  std::vector<std::string> files;
  for (const auto& [program, file] : base::members(base::member(content, "bin"))) {
    if (file.is_string()) files.push_back(file.get<std::string>());
  }
  return files;
}

std::vector<Manifest> dependencies_first(std::vector<Manifest> packages) {
  std::multimap<std::string, std::size_t> by_name;
  for (std::size_t index = 0; index < packages.size(); ++index) by_name.emplace(packages[index].name(), index);

  enum class State { waiting, opened, placed };
  std::vector<State> states(packages.size(), State::waiting);
  std::vector<std::size_t> stack;
  for (std::size_t index = packages.size(); index > 0; --index) stack.push_back(index - 1);
  const auto push_waiting = [&](const std::string& name) {
    for (auto [match, end] = by_name.equal_range(name); match != end; ++match) {
      if (states[match->second] == State::waiting) stack.push_back(match->second);
    }
  };
  std::vector<Manifest> ordered;
  while (!stack.empty()) {
    const std::size_t index = stack.back();
    if (states[index] == State::waiting) {
      states[index] = State::opened;
      for (const char* kind : {"dependencies", "optionalDependencies", "devDependencies"}) {
        for (const auto& [name, range] : base::members(base::member(packages[index].content, kind))) push_waiting(name);
      }
      continue;
    }
    stack.pop_back();
    if (std::exchange(states[index], State::placed) == State::opened) ordered.push_back(std::move(packages[index]));
  }
  return ordered;
}

}  // namespace proofgate::ecosystems::javascript
