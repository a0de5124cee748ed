#include <gmock/gmock.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <future>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "signing/key_ring.hpp"
#include "support/files.hpp"

namespace proofgate::signing {
namespace {

TEST(Ed25519, MatchesRfc8032) {
  const PrivateKey key(base::from_hex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb").value());
  EXPECT_EQ(base::to_hex(key.sign("\x72")),
            "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
            "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00");
}

RC_GTEST_PROP(Ed25519, AnyChangedBitBreaksTheSignature, (const std::string& message)) {
  const PrivateKey key(*rc::gen::container<std::string>(32, rc::gen::arbitrary<char>()));
  const PublicKey public_key = PublicKey::from_pem(key.public_key().pem());
  std::string both = PrivateKey::from_pem(key.pem()).sign(message) + message;
  RC_ASSERT(public_key.verifies(both.substr(64), both.substr(0, 64)));
  const auto bit = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, both.size() * 8));
  both[bit / 8] = static_cast<char>(both[bit / 8] ^ (1 << (bit % 8)));
  RC_ASSERT(!public_key.verifies(both.substr(64), both.substr(0, 64)));
}

TEST(Ed25519, ReadsPemAsEditorsSaveIt) {
  const PrivateKey key = PrivateKey::generate();
  std::string pem = "\uFEFF\n" + key.public_key().pem();
  RE2::GlobalReplace(&pem, "\n", " \r\n\r\n");
  EXPECT_TRUE(PublicKey::from_pem(pem) == key.public_key());
  EXPECT_THROW(PublicKey::from_pem(key.pem()), base::UsageError);
}

TEST(KeyRing, RacingFirstUsesShareOnePrivateKey) {
  const test::TemporaryFolder home;
  const auto first_use = [&] { return KeyRing(home / "keys").active().key_id; };
  auto other = std::async(std::launch::async, first_use);
  const std::string id = first_use();
  EXPECT_EQ(other.get(), id);
  EXPECT_EQ(fs::status(home / "keys" / (id + ".key")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(KeyRing, RetiredKeysKeepVerifying) {
  const test::TemporaryFolder home;
  const KeyRing ring(home / "keys");
  const Signer old = ring.active();
  const std::string new_id = ring.rotate().key_id;
  EXPECT_NE(new_id, old.key_id);
  EXPECT_EQ(ring.active().key_id, new_id);
  EXPECT_TRUE(ring.find(old.key_id)->verifies("text", old.key.sign("text")));
  EXPECT_EQ(ring.list().at(1).role, KeyRole::retired);
}

TEST(KeyRing, AReplacedOrRemovedKeyStopsVerifyingAtOnce) {
  const test::TemporaryFolder home;
  const KeyRing ring(home / "keys");
  const Signer signer = ring.active();
  const fs::path file = home / "keys" / (signer.key_id + ".key");
  EXPECT_TRUE(ring.find(signer.key_id) == signer.key.public_key());
  const PrivateKey other = PrivateKey::generate();
  base::replace_file(file, other.pem(), 0600);
  EXPECT_TRUE(ring.find(signer.key_id) == other.public_key());
  fs::remove(file);
  EXPECT_FALSE(ring.find(signer.key_id));
}

TEST(KeyRing, AnIdNamesOneKeyAndNoPath) {
  const test::TemporaryFolder home;
  const KeyRing ring(home / "keys");
  const PublicKey key = PrivateKey::generate().public_key();
  ring.trust("server", key);
  ring.trust("server", key);
  EXPECT_TRUE(ring.find("server") == key);
  EXPECT_THROW(ring.trust("server", PrivateKey::generate().public_key()), base::UsageError);
  EXPECT_FALSE(ring.find("../keys/server"));
}

}  // namespace
}  // namespace proofgate::signing
