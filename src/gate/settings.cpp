#include "gate/settings.hpp"

#include "base/text.hpp"

namespace proofgate::gate {

std::string setting(const base::Environment& environment, std::string_view name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : std::string(base::trim(found->second));
}

bool is_http_url(std::string_view text) {
  const auto [scheme, rest] = base::cut(text, "://");
  const std::string name = base::ascii_lower(scheme);
  return (name == "http" || name == "https") && !rest.empty();
}

std::string judge_title(const Judge& judge) {
  if (is_agent_program(judge.api)) return fmt::format("The judge {} ({}):", base::name_of(judge.api), judge.model);
  return judge.model.empty() ? "The judge:" : fmt::format("The judge {}:", judge.model);
}

Settings with_environment(Settings settings, base::Environment environment) {
  if (const std::string name = setting(environment, "PROOFGATE_ENGINE"); !name.empty()) {
    const auto engine = base::enum_named<EngineChoice>(base::ascii_lower(name));
    if (!engine) {
      throw base::UsageError(
          fmt::format("PROOFGATE_ENGINE is \"{}\"; set it to auto, local or hosted", base::printable(name)));
    }
    settings.engine = *engine;
  }
  Judge judge{.url = setting(environment, "PROOFGATE_JUDGE_URL"),
              .model = setting(environment, "PROOFGATE_JUDGE_MODEL"),
              .key = setting(environment, "PROOFGATE_JUDGE_KEY")};
  if (!judge.url.empty()) {
    if (!is_http_url(judge.url)) {
      throw base::UsageError("PROOFGATE_JUDGE_URL must be a URL such as http://127.0.0.1:8080/v1");
    }
    settings.judges = {std::move(judge)};
  }
  for (Judge& listed : settings.judges) {
    if (!listed.key_variable.empty()) listed.key = setting(environment, listed.key_variable);
  }
  settings.environment = std::move(environment);
  return settings;
}

}  // namespace proofgate::gate
