#include "supply/layer.hpp"

#include "supply/supply_fixture.hpp"

namespace proofgate::supply {
namespace {

class LayerTest : public test::SupplyFixture {
 protected:
  Layer layer_of(const std::string& manifest) {
    return provide_layer({{"manifest", manifest}}, context, [&](LayerDraft& draft) {
      draft.write("/work/sub/manifest", manifest);
      draft.require_success(draft.run(shell("mkdir /layer/built && cp sub/manifest /layer/built/out")), "No copy");
      draft.notes["size"] = draft.read("/layer/built/out").value_or("").size();
    });
  }

  std::string run_on(const Layer& layer, const std::string& script) {
    sandbox::Layout layout;
    layer.put_under(layout, context);
    sandbox::Sandbox sandbox(layout, context.limits);
    return run_captured(sandbox, shell(script), context.deadline).output;
  }
};

TEST_F(LayerTest, IsMadeOnceForTheSameInputs) {
  EXPECT_FALSE(layer_of("a\xff").was_cached);
  EXPECT_FALSE(layer_of("a\xfe").was_cached);
  const Layer again = layer_of("a\xff");
  EXPECT_TRUE(again.was_cached);
  EXPECT_EQ(again.notes.at("size"), 2);
}

TEST_F(LayerTest, ARunsChangesAreThrownAway) {
  const Layer layer = layer_of("one");
  EXPECT_EQ(run_on(layer, "echo two >/layer/built/out; rm -r sub; cat /layer/built/out; ls"), "two");
  EXPECT_EQ(run_on(layer, "cat /layer/built/out sub/manifest"), "oneone");
  EXPECT_THAT(base::list_folder(cache.root() / "drafts"), testing::IsEmpty());
}

TEST_F(LayerTest, OutputOnDiskCountsTowardTheLimit) {
  const Layer layer = layer_of("one");
  context.limits.disk_bytes = 4 * base::k_mib;
  EXPECT_EQ(run_on(layer, "head -c 1M /dev/zero >/layer/big && echo fits"), "fits");
  EXPECT_THAT([&] { run_on(layer, "head -c 5M /dev/zero >/layer/big"); },
              stops_with(evidence::Reason::disk_limit_exceeded, "4 MiB"));
}

TEST_F(LayerTest, FollowsNoLinkThatAJobMade) {
  base::write_file(folder / "outside/file", "ours");
  LayerDraft draft(folder / "files", context);
  draft.run(shell(fmt::format("ln -s {0} folder; ln -s {0}/file link; mkfifo pipe; echo theirs >plain",
                              (folder / "outside").string())));
  EXPECT_EQ(draft.read("/work/plain"), "theirs\n");
  for (const char* path : {"/work/folder/file", "/work/link", "/work/pipe"}) {
    EXPECT_EQ(draft.read(path), std::nullopt);
    draft.write(path, "new");
    EXPECT_EQ(draft.read(path), "new");
  }
  EXPECT_EQ(base::read_file(folder / "outside/file"), "ours");
  EXPECT_THAT([&] { draft.write("/work/../../outside/file", ""); },
              stops_with(evidence::Reason::install_failed, "outside the repository"));
}

}  // namespace
}  // namespace proofgate::supply
