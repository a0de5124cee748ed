#include "base/hash.hpp"
#include "supply/gateway/listed_links.hpp"
#include "supply/layer.hpp"
#include "supply/mock_site.hpp"
#include "supply/supply_fixture.hpp"

namespace proofgate::supply {
namespace {

using evidence::Reason;
using test::MockSite;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;

class TokenRegistry final : public Registry {
 public:
  explicit TokenRegistry(std::vector<std::string> addresses) : addresses_(std::move(addresses)) {}

  std::string name() const override { return "mock"; }
  std::vector<base::HttpRequest> requests_for(const std::string& path) const override {
    std::vector<base::HttpRequest> requests;
    requests.reserve(addresses_.size());
    for (const std::string& address : addresses_)
      requests.push_back({address + path, {{"Authorization", "Bearer hush-hush"}}});
    return requests;
  }
  bool is_artifact(std::string_view path) const override { return path.ends_with(".tgz"); }
  const RE2* listed_address() const override { return &link_; }
  std::optional<base::HttpRequest> request_for_listed(const std::string& url) const override { return {{url}}; }

 private:
  std::vector<std::string> addresses_;
  RE2 link_{R"re(href="([^"]+)")re"};
};

class GatewayTest : public test::SupplyFixture {
 protected:
  MockSite::Answer answer(const std::string& path, const std::string& head) {
    if (!head.contains("Bearer hush-hush")) return {401};
    if (path == "/own/a.tgz") return {200, "archive"};
    if (path == "/own/large.tgz") return {200, std::string(100'000, 'x')};
    if (path == "/own/moved.tgz") return {302, "", fmt::format("Location: {}/b.tgz\r\n", files.url())};
    if (path == "/own/page") return {200, fmt::format(R"(<a href="{}/b.tgz?key=hush&amp;v=1#sum">)", files.url())};
    if (path == "/own/busy.tgz") return {std::exchange(is_busy_, false) ? 503 : 200, "at last"};
    if (path == "/own/forbidden.tgz") return {403, head};
    return {404, head};
  }

  std::string fetch(const std::string& script) {
    const std::string start = fmt::format("G={}; status() {{ curl -s -o /dev/null -w '%{{http_code}} ' \"$@\"; }}; ",
                                          gateway_address("mock"));
    return draft.fetch(shell(start + script), {&registry}).output;
  }

  MockSite files{[](const std::string& path, const std::string& head) {
    return MockSite::Answer{200, head.contains("Bearer") ? "got the token" : "file " + path};
  }};
  MockSite site{[this](const std::string& path, const std::string& head) { return answer(path, head); }};
  TokenRegistry registry{{site.url() + "/first/", site.url() + "/own/"}};
  LayerDraft draft{folder / "files", context};

 private:
  bool is_busy_ = true;
};

TEST_F(GatewayTest, ServesAndHashesAnArtifactAndAsksForItOnlyOnce) {
  EXPECT_EQ(fetch("curl -s $G/a.tgz $G/a.tgz"), "archivearchive");
  EXPECT_EQ(fetch("curl -s $G/a.tgz; curl -sI $G/a.tgz | grep -o 'Length: 7'"), "archiveLength: 7");
  EXPECT_THAT(site.paths_asked(), ElementsAre("/first/a.tgz", "/own/a.tgz"));
  EXPECT_THAT(draft.downloads(), ElementsAre(Pair("mock/a.tgz", base::sha256_hex("archive"))));
}

TEST_F(GatewayTest, IsTheOnlyWayOut) {
  EXPECT_EQ(fetch(fmt::format("status {0}/x; status --proxy $G {0}/x; status $G/a.tgz", files.url())), "000 405 200");
  EXPECT_THAT(files.paths_asked(), IsEmpty());
  EXPECT_EQ(base::http_fetch({files.url() + "/x"}, context.deadline).body, "file /x");
  EXPECT_NE(draft.run(shell(fmt::format("curl -s {}/a.tgz", gateway_address("mock")))).exit_code, 0);
}

TEST_F(GatewayTest, PassesOnlyReadsBelowTheRegistry) {
  EXPECT_EQ(fetch("status -X PUT $G/a.tgz; status -d x $G/a.tgz; status $G/../x; status ${G}x/a.tgz"),
            "405 405 404 404");
  EXPECT_EQ(fetch("for p in ../x a/.. %2E%2e/x a%2f..%2fx %252e/x /x a%5cx 'a;x'; do status --path-as-is $G/$p; done"),
            "400 400 400 400 400 400 400 400");
  EXPECT_THAT(site.paths_asked(), IsEmpty());
  fetch("status $G/@scope%2fa..b?secret=1");
  EXPECT_THAT(site.paths_asked(), ElementsAre("/first/@scope%2fa..b", "/own/@scope%2fa..b"));
}

TEST_F(GatewayTest, ShowsTheCredentialToTheRegistryAlone) {
  const std::string seen = fetch(
      "curl -si $G/forbidden.tgz $G/absent $G/page $G/moved.tgz $G/a.tgz; env; grep -rs hush /etc /home "
      "/proofgate/downloads /tmp");
  EXPECT_THAT(seen, testing::AllOf(HasSubstr("file /b.tgz"), HasSubstr("archive"), Not(HasSubstr("hush"))));
}

TEST_F(GatewayTest, FollowsOnlyTheAddressesThatTheRegistryListed) {
  const std::string link = "L=$(curl -s $G/page | cut -d'\"' -f2); ";
  EXPECT_THAT(fetch(link + "echo $L"), testing::MatchesRegex(gateway_address("mock") + "/-/[^/]+/b.tgz#sum"));
  EXPECT_EQ(fetch(link + "curl -s $L; echo; curl -s ${L%#*}.metadata"),
            "file /b.tgz?key=hush&v=1\nfile /b.tgz.metadata?key=hush&v=1");
  EXPECT_EQ(fetch(link + "status ${L%/*}/other.tgz; status $G/-/A${L#*/-/}"), "404 404");
  EXPECT_EQ(files.paths_asked().size(), 2);
}

TEST_F(GatewayTest, ReplacesAddressesWhereverAChunkEnds) {
  std::string page;
  for (int at = 0; at < 5000; ++at)
    page += fmt::format("<a href=\"../{0}/{0}.tgz\">{1}</a>\n", at, std::string(at % 50, ' '));
  const base::Fd output = base::Fd::in_memory("");
  replace_listed_addresses(registry, "http://host.invalid/a/b/", base::Fd::in_memory(page).get(), output.get());
  const std::string replaced = base::read_file(output.path());
  int at = 0;
  for (const std::string_view line : base::lines(replaced)) {
    const std::string path(base::cut(base::cut(line, "/mock/").second, "\"").first);
    ASSERT_EQ(address_behind(registry, path), fmt::format("http://host.invalid/a/{0}/{0}.tgz", at));
    ASSERT_TRUE(line.ends_with(fmt::format("\">{}</a>", std::string(at++ % 50, ' '))));
  }
  EXPECT_EQ(at, 5000);
}

TEST_F(GatewayTest, RetriesAPassingFailureAndNamesALastingOne) {
  EXPECT_EQ(fetch("curl -s $G/busy.tgz"), "at last");
  EXPECT_THAT([&] { draft.require_success({1}, "It failed"); }, stops_with(Reason::install_failed, "exit code 1"));
  fetch("curl -s $G/forbidden.tgz");
  EXPECT_THAT([&] { draft.require_success({1}, "It failed"); },
              stops_with(Reason::registry_failure, "/own/forbidden.tgz (HTTP 403)"));
}

TEST_F(GatewayTest, StopsAtTheLimit) {
  context.limits.disk_bytes = 90'000;
  EXPECT_EQ(fetch("curl -s $G/a.tgz"), "archive");
  EXPECT_THAT([&] { fetch("status $G/large.tgz"); },
              stops_with(Reason::disk_limit_exceeded, "dependencies are larger"));
}

TEST_F(GatewayTest, NoJobChangesTheStoreAndADamagedFileIsDownloadedAgain) {
  fetch("curl -s $G/a.tgz");
  const fs::path stored = draft.offer("mock/a.tgz", "a.tgz");
  EXPECT_EQ(fetch("cd /proofgate/downloads; (echo x >a.tgz; chmod 666 a.tgz; ln a.tgz /work/l) 2>/dev/null; "
                  "echo x >/work/l; cat /work/l a.tgz; curl -s $G/a.tgz"),
            "x\narchivearchive");
  EXPECT_EQ(site.paths_asked().size(), 2);
  base::write_file(stored, "damaged");
  EXPECT_EQ(fetch("curl -s $G/a.tgz"), "archive");
  EXPECT_EQ(site.paths_asked().size(), 4);
}

}  // namespace
}  // namespace proofgate::supply
