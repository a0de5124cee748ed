#include "store/stores.hpp"

namespace proofgate::store {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

class ProofStoreTest : public StoreTest {
 protected:
  Admission submit(const std::string& key, const std::string& hash = "hash") {
    const ProofRequest request{"https://github.com/a/b",
                               "https://github.com/a/b",
                               std::string(40, 'a'),
                               {evidence::RefType::tag, "v1"},
                               std::string(40, 'b'),
                               {evidence::RefType::branch, "main"},
                               "web",
                               std::chrono::seconds(9),
                               {"me", true}};
    return proofs().submit({request, key, hash}, 1, Pool::shared);
  }
  ProofStore& proofs() { return store().proofs(); }
};

TEST_P(ProofStoreTest, IsDueUnlessItsRunIsOpenAndKeepsItsFirstAttestation) {
  const std::string id = submit("key").id;
  const std::string run = enqueue(store().runs());
  proofs().wait_for(id, run, "[]");
  EXPECT_THAT(proofs().due(Pool::shared), IsEmpty());
  store().runs().cancel(run);
  const auto due = proofs().due(Pool::shared);
  ASSERT_THAT(due, SizeIs(1));
  EXPECT_EQ(due[0].request.base_ref.value, "v1");
  EXPECT_EQ(due[0].request.project, "web");
  EXPECT_EQ(due[0].progress, "[]");

  proofs().complete(id, "first");
  proofs().complete(id, "second");
  EXPECT_THAT(proofs().due(Pool::shared), IsEmpty());
  EXPECT_EQ(open_again()->proofs().find(id).value().attestation, "first");
}

TEST_P(ProofStoreTest, AdmitsAsManyAsMayBeOpenAndARepeatAlways) {
  const std::string id = submit("key").id;
  EXPECT_EQ(submit("other").intake, Intake::queue_full);
  EXPECT_EQ(submit("key").id, id);
  EXPECT_EQ(submit("key", "another request").intake, Intake::key_conflict);
  proofs().complete(id, "done");
  const std::string next = submit("other").id;
  EXPECT_EQ(proofs().list({.caller = "me", .after = next}).at(0).id, id);
  EXPECT_THAT(proofs().list({.change = std::string(40, 'a')}), IsEmpty());
}

TEST_P(ProofStoreTest, IsFoundByAPartOfItsRepositoryOrTheStartOfItsChange) {
  submit("key");
  for (const char* search : {"A/B", "a/", "BBBB"}) EXPECT_THAT(proofs().list({.search = search}), SizeIs(1)) << search;
  for (const char* search : {"a/c", "aaaa", "%", "a_b"})
    EXPECT_THAT(proofs().list({.search = search}), IsEmpty()) << search;
}

ON_BOTH_STORES(ProofStoreTest);

}  // namespace
}  // namespace proofgate::store
