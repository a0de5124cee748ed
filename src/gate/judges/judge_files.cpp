#include "gate/settings.hpp"

namespace proofgate::gate {

std::vector<fs::path> judge_files(const Settings& settings) {
  std::vector<fs::path> files;
  for (const Judge& judge : settings.judges) {
    if (is_agent_program(judge.api)) files.push_back(judge.program);
  }
  return files;
}

}  // namespace proofgate::gate
