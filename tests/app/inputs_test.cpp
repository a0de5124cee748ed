#include "app/proofs/inputs.hpp"

#include <gmock/gmock.h>

#include "support/commits.hpp"

namespace proofgate::app {
namespace {

using testing::ElementsAre;

// The projects whose inputs differ once `path` is edited.
std::vector<std::string> touched_by(const std::string& path, test::Files files) {
  files.insert(
      {{"api/main", ""}, {"web/main", "a web page for the api"}, {"libs/core/main", ""}, {"README.md", "web/"}});
  test::Commits commits;
  const source::Tree base = commits.commit(files);
  files[path] += "\nmore";
  const source::Tree change = commits.commit(files);
  std::vector<std::string> touched;
  for (const auto& [folder, inputs] : inputs_of_projects({"api", "libs/core", "web"}, base, change)) {
    EXPECT_EQ(inputs.changes_between(base, change).paths.empty(), inputs.hash_in(base) == inputs.hash_in(change));
    if (inputs.hash_in(base) != inputs.hash_in(change)) touched.push_back(folder);
  }
  return touched;
}

TEST(Inputs, AreAProjectsOwnFilesAndThoseOfNoProject) {
  EXPECT_THAT(touched_by("api/main", {}), ElementsAre("api"));
  EXPECT_THAT(touched_by("shared/schema", {}), ElementsAre("api", "libs/core", "web"));
}

TEST(Inputs, HoldAnotherProjectThatIsNamed) {
  EXPECT_THAT(
      touched_by("libs/core/main", {{"api/go.mod", "replace x => ../libs/core"}, {"web/test", "join('..', 'api')"}}),
      ElementsAre("api", "libs/core", "web"));
  EXPECT_THAT(touched_by("api/main", {{"web/link", test::link_to("../x")}}), ElementsAre("api", "web"));
  EXPECT_THAT(touched_by("api/main", {{".proofgate.toml", "[[projects]]\npath = 'web'\ntest = 'make -C ../api'"}}),
              ElementsAre("api", "web"));
}

}  // namespace
}  // namespace proofgate::app
