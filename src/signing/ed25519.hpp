#pragma once

#include <string>
#include <string_view>

namespace proofgate::signing {

// Signatures are pure Ed25519 over the message, as 64 raw bytes. Constructors throw base::UsageError on a bad key.
class PublicKey {
 public:
  // The 32 raw bytes.
  explicit PublicKey(std::string bytes);
  // SubjectPublicKeyInfo.
  static PublicKey from_pem(std::string_view pem);

  std::string pem() const;
  // "pg-" and the first 16 hex digits of the raw key's SHA-256, so that anyone can derive it from the key.
  std::string derived_id() const;
  // As `ssh-keygen -l` prints it.
  std::string ssh_fingerprint() const;
  bool verifies(std::string_view message, std::string_view signature) const;

  bool operator==(const PublicKey&) const = default;

 private:
  std::string bytes_;
};

class PrivateKey {
 public:
  static PrivateKey generate();
  // The 32 secret bytes.
  explicit PrivateKey(std::string_view seed);
  // PKCS #8, not encrypted.
  static PrivateKey from_pem(std::string_view pem);

  std::string pem() const;
  PublicKey public_key() const;
  std::string sign(std::string_view message) const;

 private:
  // libsodium's layout: the seed, then the public key.
  std::string secret_;
};

}  // namespace proofgate::signing
