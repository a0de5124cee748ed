#include "supply/tool.hpp"

#include "base/hash.hpp"
#include "supply/mock_site.hpp"
#include "supply/supply_fixture.hpp"

namespace proofgate::supply {
namespace {

std::string program_printing(const std::string& version) { return fmt::format("#!/bin/sh\necho tool {}\n", version); }

class SiteSource final : public ToolSource {
 public:
  SiteSource(std::string url, const Context& context) : url_(std::move(url)), context_(context) {}

  std::string name() const override { return "the site"; }
  std::string list_releases() override { return download_text({url_ + "/releases"}, context_); }
  std::string install(const std::string& version, const fs::path& prefix) override {
    create_directories(prefix / "bin");
    std::string checksum = base::sha256_hex(program_printing(version));
    download_verified({url_ + "/" + version}, checksum, prefix / "bin/tool", context_);
    permissions(prefix / "bin/tool", fs::perms{0755});
    return checksum;
  }

 private:
  std::string url_;
  const Context& context_;
};

class ToolTest : public test::SupplyFixture {
 protected:
  ToolTest() { base::write_file(folder / "installed/bin/tool", program_printing("1.2.3"), 0755); }

  Tool provide(std::vector<int> numbers) {
    const ToolVersion wanted{std::move(numbers)};
    return provide_tool(kind, {"the pin", [&](const ToolVersion& version) { return version.starts_with(wanted); }},
                        context);
  }

  test::MockSite site{[](const std::string& path, const std::string& /*head*/) -> test::MockSite::Answer {
    if (path == "/releases") return {200, "1.2.9\n2.0.9\n2.0.10\n2.1rc1\n3.0.0\n"};
    return {200, program_printing(path.substr(1)) + (path == "/3.0.0" ? "# altered" : "")};
  }};
  ToolKind kind{"Tool",
                "/proofgate/tool",
                {"bin/tool"},
                {"bin"},
                false,
                [this](const Context&) { return std::vector{folder / "absent", folder / "installed"}; },
                [this](const Context& given) {
                  std::vector<std::unique_ptr<ToolSource>> sources(1);
                  sources.push_back(std::make_unique<SiteSource>(site.url(), given));
                  return sources;
                },
                "Install one."};
};

TEST_F(ToolTest, TakesAnInstalledOneThatFits) {
  EXPECT_EQ(provide({1, 2}).describe(), "Tool 1.2.3");
  EXPECT_THAT(site.paths_asked(), testing::IsEmpty());
}

TEST_F(ToolTest, DownloadsTheNewestThatFitsOnceAndCollectsIt) {
  EXPECT_EQ(provide({2}).describe(), "Tool 2.0.10");
  EXPECT_EQ(provide({2}).describe(), "Tool 2.0.10");
  EXPECT_THAT(site.paths_asked(), testing::ElementsAre("/releases", "/2.0.10"));
  EXPECT_EQ(present_tools(kind, context).size(), 2);
  cache.collect(0);
  EXPECT_EQ(present_tools(kind, context).size(), 1);
}

TEST_F(ToolTest, SaysWhyNoneCanBeHad) {
  EXPECT_THAT([&] { provide({3}); }, stops_with(evidence::Reason::runtime_unavailable, "published checksum"));
  EXPECT_THAT([&] { provide({2, 1}); },
              stops_with(evidence::Reason::runtime_unavailable, "the site has no such release. Install one."));
  EXPECT_EQ(present_tools(kind, context).size(), 1);
}

TEST(ToolVersionTest, ReadsWhatToolsPrint) {
  EXPECT_EQ(ToolVersion::find_in("go version go1.26.8 linux/amd64"), (ToolVersion{{1, 26, 8}}));
  EXPECT_EQ(ToolVersion::find_in("cargo 1.95.0 (f2d3ce0bd 2026-03-21)"), (ToolVersion{{1, 95, 0}}));
  for (const char* text : {"3.14.0rc1", "1.97.0-nightly", "7", ""}) EXPECT_EQ(ToolVersion::find_in(text), std::nullopt);
}

}  // namespace
}  // namespace proofgate::supply
