#include "runner/going_on.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

namespace proofgate::runner {

sandbox::Job going_on_after_failures(sandbox::Job job) {
  // One pipeline of plain commands.
  static const RE2 next_step(R"(((?:[^&|;(){}`#'"\\\n]|'[^']*'|"[^"\\`(]*"|>&|\\.|\|[^|&;(){}`#'"\\\n])+)(?:&&|$))",
                             RE2::Latin1);
  static const RE2 leaves_the_shell(
      R"((?:^|\s)(?:exit|exec|eval|set|trap|source|\.)\s.*&&|&&\s*(?:exit|exec|eval|source|\.)(?:\s|$)|<<)",
      RE2::Latin1);
  if (job.arguments.size() != 4 || job.arguments[1] != "-c" || job.arguments[2] != "--") return job;
  std::string& text = job.arguments.back();
  if (!text.contains("&&") || RE2::PartialMatch(text, leaves_the_shell)) return job;
  std::string script;
  re2::StringPiece rest(text);
  for (std::string step; RE2::Consume(&rest, next_step, &step);)
    script += fmt::format("{} || {{ proofgate_status=${{proofgate_status:-$?}}; {}; }}\n", step,
                          rest.empty() ? ":" : fmt::format("echo '{0}'; echo '{0}' >&2", k_going_on_line));
  if (rest.empty() && !text.ends_with('&')) text = script + "exit ${proofgate_status:-0}";
  return job;
}

}  // namespace proofgate::runner
