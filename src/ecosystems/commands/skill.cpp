#include "ecosystems/commands/skill.hpp"

#include <fmt/ranges.h>

#include "base/hash.hpp"

namespace proofgate::embedded {
extern const std::string_view commands_skill;
}

namespace proofgate::ecosystems::commands {

const Skill& skill() {
  static const Skill embedded_skill = [] {
    const Json json = base::parse_json(embedded::commands_skill);
    const auto any_of = [&](const char* name) {
      return RE2(fmt::format("{}", fmt::join(base::strings_in(json.at(name)), "|")), RE2::Latin1);
    };
    return Skill{{{base::sha256_hex(embedded::commands_skill), json.at("name").get<std::string>()}},
                 json.at("environment").get<base::Environment>(),
                 any_of("toolCaches"),
                 any_of("tests"),
                 any_of("testConfiguration"),
                 any_of("buildFiles")};
  }();
  return embedded_skill;
}

}  // namespace proofgate::ecosystems::commands
