#include <gmock/gmock.h>

#include "source/address.hpp"
#include "source/location.hpp"
#include "support/commits.hpp"

namespace proofgate::source {
namespace {

using testing::ElementsAre;
using testing::Key;
using testing::Pair;

TEST(Paths, ReadAFolderAsPeopleWriteIt) {
  for (const char* top : {"", ".", "./", "a/.."}) EXPECT_EQ(read_folder(top), "") << top;
  for (const char* web : {"web", "./web/", "web//", "api/../web"}) EXPECT_EQ(read_folder(web), "web") << web;
  for (const char* outside : {"/web", "..", "../web", "a/../../b"})
    EXPECT_EQ(read_folder(outside), std::nullopt) << outside;
  EXPECT_EQ(read_folder("..web"), "..web");
}

TEST(Paths, LieWithinWholeFoldersOnly) {
  EXPECT_TRUE(is_within("web/a", "web"));
  EXPECT_TRUE(is_within("web", "web"));
  EXPECT_TRUE(is_within("web", ""));
  EXPECT_FALSE(is_within("website/a", "web"));
  EXPECT_EQ(relative_to("web/a/b", "web"), "a/b");
}

TEST(Address, NamesARepositoryOnGitHubInEverySpelling) {
  for (const char* text : {"https://github.com/acme/lib", "https://me:secret@GitHub.com/acme/lib.git/",
                           "git@github.com:acme/lib.git", "git@github.com:/acme/lib", "git://github.com/acme/lib",
                           "git+ssh://git@github.com:acme/lib.git", "ssh://git@ssh.github.com:443/acme/lib.git"})
    EXPECT_EQ(Address::parse(text).github_url(std::nullopt), "https://github.com/acme/lib") << text;
  EXPECT_EQ(Address::parse("git@github.com:acme/app.git").follow("../../other/lib.git").github_url(std::nullopt),
            "https://github.com/other/lib");
}

TEST(Address, NamesNothingElse) {
  for (const char* text :
       {"acme/lib", "/srv/acme/lib", "file:///srv/acme/lib", "file://github.com/acme/lib", "ext::sh",
        "https://github.com/acme/..", "https://github.com/acme/lib/../../../x", "https://github.com/acme",
        "https://github.com@example.invalid/acme/lib", "https://github.com.example.invalid/acme/lib"})
    EXPECT_EQ(Address::parse(text).github_url("/srv"), std::nullopt) << text;
  EXPECT_EQ(Address::parse("https://github.com/acme/app").follow("../../../acme/lib").host, "");
}

TEST(Address, TakesTheMirrorForGitHub) {
  const std::string mirror = "https://git.example.invalid/github/";
  EXPECT_EQ(Address::parse("git@git.example.invalid:github/acme/lib.git").github_url(mirror),
            "https://github.com/acme/lib");
  EXPECT_EQ(Address::parse("https://git.example.invalid/private/acme/lib").github_url(mirror), std::nullopt);
}

TEST(Location, TakesAFolderBelowTheTopForAProject) {
  const test::Commits commits;
  const fs::path top = canonical(commits.folder());
  create_directories(top / "apps/web");
  EXPECT_EQ(parse_location(top.string()).project, std::nullopt);
  EXPECT_EQ(parse_location((top / ".git").string()).project, std::nullopt);
  const Location inner = parse_location((top / "apps").string(), "web/");
  EXPECT_EQ(inner.folder, top);
  EXPECT_EQ(inner.project, "apps/web");
  EXPECT_EQ(parse_location("acme/calc", ".").project, "");
  EXPECT_THROW(parse_location("acme/calc", "../other"), base::UsageError);
}

TEST(Tree, ShowsOneFolderAsATreeOfItsOwn) {
  test::Commits commits;
  const Tree tree =
      commits.commit({{"web/a", "1"}, {"web/pin", test::link_to("../pin")}, {"website/b", "2"}, {"pin", "22"}});
  const Tree web = tree.below("web");
  EXPECT_THAT(web.entries(), ElementsAre(Key("a"), Key("pin")));
  EXPECT_EQ(web.folder(), "web");
  EXPECT_EQ(web.read("a"), "1");
  EXPECT_EQ(web.read("pin"), "22");
}

TEST(Tree, FollowsLinksToFoldersWithinItself) {
  using test::link_to;
  test::Commits commits;
  const Tree tree = commits.commit({{"libs/a/file", ""},
                                    {"direct", link_to("libs")},
                                    {"packages/chained", link_to("../direct/./a/")},
                                    {"to-file", link_to("libs/a/file")},
                                    {"absolute", link_to("/libs")},
                                    {"out", link_to("../libs")},
                                    {"circle", link_to("circle")},
                                    {"libs/a/up", link_to("..")}});
  EXPECT_THAT(tree.folder_links(), ElementsAre(Pair("direct", "libs"), Pair("packages/chained", "libs/a")));
}

}  // namespace
}  // namespace proofgate::source
