#include "runner/sample_variables.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace proofgate::runner {

void note_unset_variables(const source::Tree& tree, const sandbox::Job& job, std::string output,
                          evidence::Observations& observations) {
  static const RE2 assignment(R"(^(?:export\s+)?(\w+)\s*=)", RE2::Latin1);
  if (tree.contains(source::path_below(job.folder, ".env"))) return;
  for (const evidence::TestFailure& failure : observations.failures) output += "\n" + failure.message;
  for (const char* sample : {".env.example", ".env.sample", ".env.template", ".env.dist"}) {
    const auto entry = tree.entries().find(source::path_below(job.folder, sample));
    if (entry == tree.entries().end() || entry->second.size > 64 << 10) continue;
    const std::string text = tree.read(entry->first).value_or("");
    for (const std::string_view line : base::lines(base::without_bom(text))) {
      std::string name;
      if (RE2::PartialMatch(line, assignment, &name) && !job.environment.contains(name) &&
          RE2::PartialMatch(output, RE2(fmt::format(R"(\b{}\b)", name), RE2::Latin1)))
        observations.note(evidence::FindingCode::settings_dropped, fmt::format("{} of {}", name, entry->first));
    }
  }
}

}  // namespace proofgate::runner
