#pragma once

#include <fmt/format.h>

#include "base/process.hpp"
#include "guard/screening.hpp"
#include "support/files.hpp"

namespace proofgate::guard {

// A real repository with a file in each state that git knows.
class Workshop : public testing::Test {
 protected:
  Workshop() {
    for (const char* name :
         {"src/index.js", "src/edited.js", "src/build/kept.js", "src/old/a.js", "docs/guide.md", "a.js"})
      write(name, "one\n");
    write(".gitignore", ".env*\ndist/\ndata/\n");
    for (const char* line : {"init -q", "add .", "-c user.name=a -c user.email=a@example.com commit -qm a"})
      EXPECT_TRUE(
          base::run_process({.arguments = {"sh", "-c", fmt::format("git {}", line)}, .directory = project_}, deadline_)
              .ok());
    for (const char* name : {"src/edited.js", "src/build/draft.js", "notes.txt", "b.txt", ".env", ".env.bak",
                             "dist/a.js", "data/rows.csv", "build/plan.md"})
      write(name, "two\n");
    workplace_ = Workplace::at(project_, top_ / "home", deadline_);
  }

  void write(const std::string& name, std::string_view text) const { base::write_file(project_ / name, text); }
  std::vector<Step> steps_of(const std::string& script) const {
    return screen({.kind = ToolCall::Kind::shell, .script = script}, *workplace_);
  }

  test::TemporaryFolder top_;
  fs::path project_ = top_ / "project";
  base::Deadline deadline_{std::chrono::minutes(5)};
  std::optional<Workplace> workplace_;
};

}  // namespace proofgate::guard
