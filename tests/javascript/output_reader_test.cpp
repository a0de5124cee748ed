#include <gmock/gmock.h>

#include "ecosystems/javascript/output_reader.hpp"

namespace proofgate::ecosystems::javascript {
namespace {

TEST(OutputReader, NamesMissingPrograms) {
  evidence::Observations observations;
  const auto reader = make_output_reader(observations);
  for (const char* line :
       {"sh: 1: tsc: not found", "./x.sh: line 3: docker: command not found", "Error: spawn java ENOENT",
        "/usr/bin/env: ‘bun’: No such file or directory", "Error: user: not found"}) {
    reader->read_line(line);
  }
  EXPECT_THAT(observations.findings.at(0).subjects, testing::ElementsAre("tsc", "docker", "java", "bun"));
}

}  // namespace
}  // namespace proofgate::ecosystems::javascript
