#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/enum_names.hpp"
#include "base/files.hpp"
#include "signing/ed25519.hpp"

namespace proofgate::signing {

struct Signer {
  std::string key_id;
  PrivateKey key;
};

// The public key that a verifier accepts under a key id.
using KeyLookup = std::function<std::optional<PublicKey>(const std::string& key_id)>;

enum class KeyRole { active, retired, trusted };
constexpr auto enum_names(KeyRole) { return std::array{"active", "retired", "trusted"}; }

struct KnownKey {
  std::string id;
  KeyRole role;
  PublicKey key;
};

// The keys in one private folder, safe for several processes at once:
//   ID.key   a key of our own (PKCS #8 PEM, mode 0600); retired ones stay, to verify what they signed
//   ID.pub   someone else's key that we trust (SubjectPublicKeyInfo PEM)
//   active   the id of the key that signs
class KeyRing {
 public:
  explicit KeyRing(fs::path folder) : folder_(std::move(folder)) {}

  // Makes the first key when there is none.
  Signer active() const;
  Signer rotate() const;
  // One of our own keys, retired or not.
  std::optional<Signer> signer(const std::string& id) const;
  // Refuses to give a known id another key.
  void trust(const std::string& id, const PublicKey& key) const;

  std::optional<PublicKey> find(const std::string& id) const;
  KeyLookup lookup() const {
    return [ring = *this](const std::string& id) { return ring.find(id); };
  }
  std::vector<KnownKey> list() const;

 private:
  std::optional<std::string> active_id() const;
  Signer add_active_key() const;

  fs::path folder_;
};

}  // namespace proofgate::signing
