#include "ecosystems/rust/operator_settings.hpp"

#include <re2/re2.h>

#include <set>

#include "base/text.hpp"
#include "ecosystems/rust/toml.hpp"
#include "evidence/reason.hpp"

namespace proofgate::ecosystems::rust {
namespace {

constexpr const char* k_default_source = "crates-io";

class OperatorFiles {
 public:
  explicit OperatorFiles(const base::Environment& environment) : environment_(environment) {
    for (const char* name : {"config", "credentials"}) {
      const fs::path file = cargo_home(environment) / name;
      try {
        if (const Json content = read_toml_file(exists(file) ? file : fs::path(file) += ".toml"); content.is_object())
          settings_.merge_patch(content);
      } catch (const base::UsageError&) {
        // The parser's message may quote a token.
        throw evidence::Inconclusive(evidence::Reason::registry_failure,
                                     "Cargo's file {} in {} is not TOML; any command of Cargo's names the line.", name,
                                     cargo_home(environment).string());
      }
    }
  }

  std::optional<std::string> text(std::initializer_list<std::string_view> keys) const {
    std::string name = "CARGO";
    for (const std::string_view key : keys) name += "_" + variable_word(std::string(key));
    if (const auto set = environment_.find(name); set != environment_.end() && !set->second.empty()) return set->second;
    const Json& value = value_at(settings_, keys);
    return value.is_string() ? std::optional(value.get<std::string>()) : std::nullopt;
  }

  std::set<std::string> registry_names() const {
    static const RE2 index_variable(R"(CARGO_REGISTRIES_(\w+)_INDEX)");
    std::map<std::string, std::string> names;
    for (const auto& [name, registry] : base::members(base::member(settings_, "registries")))
      names.emplace(variable_word(name), name);
    for (const auto& [variable, value] : environment_) {
      if (std::string word; RE2::FullMatch(variable, index_variable, &word))
        names.emplace(word, base::ascii_lower(word));
    }
    std::set<std::string> with_index;
    for (const auto& [word, name] : names) {
      if (text({"registries", name, "index"})) with_index.insert(name);
    }
    return with_index;
  }

  // A registry is replaced through a source that has its address.
  RegistrySetting registry(const std::string& name) const {
    const std::string index = name.empty() ? "" : text({"registries", name, "index"}).value_or("");
    std::string source = name.empty() ? k_default_source : "";
    for (const auto& [other, table] : base::members(base::member(settings_, "source"))) {
      if (base::string_member(table, "registry") == index) source = other;
    }
    RegistrySetting found{name, index, index};
    for (int steps = 0; steps < 16; ++steps) {
      const auto next = text({"source", source, "replace-with"});
      if (!next) break;
      source = *next;
      found.served_from = text({"source", source, "registry"})
                              .value_or(text({"registries", source, "index"}).value_or("the source " + source));
    }
    // The default registry's token is for publishing, and is never read.
    for (const std::string& other : registry_names()) {
      if (!found.token && text({"registries", other, "index"}) == found.served_from)
        found.token = text({"registries", other, "token"});
    }
    return found;
  }

 private:
  const base::Environment& environment_;
  Json settings_ = Json::object();
};

}  // namespace

fs::path cargo_home(const base::Environment& environment) {
  if (const auto set = environment.find("CARGO_HOME"); set != environment.end() && !set->second.empty())
    return set->second;
  const auto home = environment.find("HOME");
  return fs::path(home == environment.end() ? "/" : home->second) / ".cargo";
}

OperatorSettings read_operator_settings(const base::Environment& environment) {
  const OperatorFiles files(environment);
  OperatorSettings settings{{files.registry("")},
                            {.follow_redirects = true,
                             .max_response_bytes = 512 * base::k_mib,
                             .stall_limit = std::chrono::seconds(30),
                             .ca_file = files.text({"http", "cainfo"}),
                             .proxy = files.text({"http", "proxy"})}};
  for (const std::string& name : files.registry_names()) settings.registries.push_back(files.registry(name));
  return settings;
}

}  // namespace proofgate::ecosystems::rust
