#include <gmock/gmock.h>

#include "shell/effects.hpp"

namespace proofgate::shell::go_tools_test {
namespace {

constexpr const char* k_taskfile = R"(
vars: {OUT: dist}
tasks:
  default: {deps: [check]}
  check: go vet ./...
  tidy: {dir: web, cmds: ["rm -r {{.OUT}}", {task: check}]}
  finish: {deps: [tidy], cmds: [{cmd: goreleaser --clean}]}
  test: {cmds: [{task: "other:test"}]}
)";

// The gravest reach, whether it ships, and each file that it changes.
std::string summary_of(std::string_view script) {
  Surroundings around;
  around.read_script = [](const std::string& path) {
    return path.ends_with("Taskfile.yml") ? std::optional<std::string>(k_taskfile) : std::nullopt;
  };
  Reach reach = Reach::reads;
  std::string more;
  for (const Effect& effect : effects_of(script, around).effects) {
    reach = std::max(reach, effect.reach);
    if (effect.shipment) more += " ships";
    for (const FileUse& use : effect.files) more += use.writes() ? " " + use.path.text : "";
  }
  return std::string(base::name_of(reach)) + more;
}

TEST(GoTools, PublishOrOnlyWork) {
  const std::vector<std::pair<const char*, const char*>> examples{
      {"goreleaser", "grave ships"},
      {"goreleaser release --clean", "grave ships"},
      {"goreleaser release --snapshot --clean", "works"},
      {"goreleaser check", "works"},
      {"go tool goreleaser release", "grave ships"},
      {"go tool cover -html=c.out", "works"},
      {"ko build ./cmd/app", "grave ships"},
      {"ko build --local ./cmd/app", "works"},
      {"mage test", "works"},
      {"mage release", "grave ships"},
      {"go mod tidy", "works"},
      {"task", "works"},
      {"task tidy", "works web/dist"},
      {"task finish", "grave web/dist ships"},
      {"task test", "opaque"},
      {"goreleaser --snapshot=false", "grave ships"},
  };
  for (const auto& [script, expected] : examples) EXPECT_EQ(summary_of(script), expected) << script;
}

}  // namespace
}  // namespace proofgate::shell::go_tools_test
