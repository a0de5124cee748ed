#include "ecosystems/javascript/output_reader.hpp"

#include <re2/re2.h>

namespace proofgate::ecosystems::javascript {
namespace {

using evidence::FindingCode;

bool mentions(std::string_view line, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return line.contains(word); });
}

class NodeOutputReader final : public OutputReader {
 public:
  explicit NodeOutputReader(evidence::Observations& observations) : observations_(observations) {}

  void read_line(std::string_view line) override {
    line = line.substr(0, 1000);
    if (mentions(line, {"not found", "ENOENT", "No such file"})) read_missing_program(line);
    if (mentions(line, {"hrom", "CHROME", "rowser", "xecutable", "irefox", "Cypress"})) read_missing_browser(line);
    if (line.contains("threshold")) read_missed_coverage(line);
    if (mentions(line, {"cross-device link"})) observations_.note(FindingCode::rename_refused);
  }

 private:
  void read_missing_program(std::string_view line) {
    static const RE2 by_shell(R"(: (?:line )?\d+: (?:exec: )?([^\s:]+): (?:command )?not found$)");
    static const RE2 by_node(R"(\bspawn(?:Sync)? (\S+) ENOENT)");
    static const RE2 by_env(R"(\benv: ['‘]([^'’]+)['’]: No such file)");
    std::string program;
    if (RE2::PartialMatch(line, by_shell, &program) || RE2::PartialMatch(line, by_node, &program) ||
        RE2::PartialMatch(line, by_env, &program)) {
      observations_.note(FindingCode::program_missing, program);
    }
  }

  void read_missing_browser(std::string_view line) {
    static const RE2 complaint(
        "Executable doesn't exist at|distribution '[\\w-]+' is not found|No binary for \\w+ browser|"
        "(?:Could not|[Cc]annot) find (?:expected browser|Chrom|Firefox)|Browser was not found|"
        "CHROME_PATH environment variable must be set|No Chrome installations found|Cypress binary is missing");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::browser_missing);
  }

  void read_missed_coverage(std::string_view line) {
    static const RE2 complaint("[Cc]overage (?:threshold for .* not met|(?:for .* )?does not meet .*threshold)");
    if (RE2::PartialMatch(line, complaint)) observations_.note(FindingCode::coverage_too_low);
  }

  evidence::Observations& observations_;
};

}  // namespace

std::unique_ptr<OutputReader> make_output_reader(evidence::Observations& observations) {
  return std::make_unique<NodeOutputReader>(observations);
}

}  // namespace proofgate::ecosystems::javascript
