#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "gate/rules/language/vocabulary.hpp"
#include "guard/screening.hpp"

// Steps in words, for the user's question and for the judge.
namespace proofgate::guard {
namespace {

using gate::rules::Impact;
using shell::Reach;

constexpr std::size_t k_max_command_units = 200;
constexpr std::size_t k_max_listed_losses = 12;
constexpr std::size_t k_max_source_units = 4000;
constexpr std::size_t k_max_sources = 5;

// Cut between words, since half a credential would no longer be recognised as one and taken out.
std::string as_code(std::string_view command) {
  std::string text(base::head(base::cut(command, "\n").first, k_max_command_units));
  if (text.size() < command.size())
    text = text.substr(0, text.size() == k_max_command_units ? text.rfind(' ') : text.size()) + " …";
  return "`" + text + "`";
}

std::string_view consequence_of(const shell::Effect& effect) {
  const gate::rules::Senses verb(effect.verb);
  if (effect.origin.machine == shell::Origin::Machine::server) return "would change another machine";
  if (effect.reach <= Reach::works) return "may go against a limit of the user's";
  if (effect.name.empty()) return "would run commands that Proofgate cannot see";
  if (effect.reach < Reach::routine) return "is not known to be harmless";
  if (effect.verb.starts_with("push")) return "would push to the remote";
  if (verb.has("commit")) return "would get past the project's ignore rules or hooks";
  if (verb.has("migrate")) return "would change a database";
  if (verb.empty() || verb.impact() <= Impact::change) return "would change something outside the work folder";
  if (verb.impact() == Impact::spend) return "would spend money";
  if (verb.impact() == Impact::send) return "would send something to others";
  return verb.impact() == Impact::ship ? "would change what others use" : "would destroy something for good";
}

}  // namespace

std::string summary_of(const Step& step) {
  const shell::Effect& effect = step.effect;
  const std::string subject = effect.origin.in_file
                                  ? fmt::format("{} runs {}, which", as_code(effect.origin.typed), as_code(effect.text))
                                  : as_code(effect.text);
  if (step.losses.empty()) return fmt::format("{} {}.", subject, consequence_of(effect));
  const Loss& worst = *std::ranges::max_element(step.losses, {}, &Loss::reach);
  const auto kind = std::ranges::max_element(step.files, {}, &Touch::kind)->kind;
  const std::string others = step.losses.size() > 1 ? fmt::format(", and {} more", step.losses.size() - 1) : "";
  return fmt::format("{} would {} {}, which is {}{}.", effect.name.empty() ? "This" : subject, base::name_of(kind),
                     worst.name, worst.why, others);
}

std::vector<std::string> facts_about(const std::vector<Step>& steps, const Workplace& workplace) {
  std::vector<std::string> facts{fmt::format("The work folder is {}.", workplace.folder.string())};
  std::size_t sources = 0;
  for (const Step& step : steps) {
    const shell::Effect& effect = step.effect;
    for (const Loss& loss : std::span(step.losses).first(std::min(step.losses.size(), k_max_listed_losses)))
      facts.push_back(fmt::format("{} reaches {}, which is {}.", as_code(effect.text), loss.name, loss.why));
    if (step.losses.size() > k_max_listed_losses)
      facts.push_back(fmt::format("It reaches {} such paths in all.", step.losses.size()));
    if (!effect.source.empty() && ++sources <= k_max_sources) {
      const std::string_view start = base::head(effect.source, k_max_source_units);
      facts.push_back(fmt::format("{} runs this{}: {}", as_code(effect.text),
                                  start.size() < effect.source.size() ? ", and more" : "",
                                  base::dump_json(base::trim(start))));
    }
  }
  return facts;
}

}  // namespace proofgate::guard
