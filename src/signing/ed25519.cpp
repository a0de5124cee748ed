#include "signing/ed25519.hpp"

#include <sodium.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace proofgate::signing {
namespace {

constexpr std::size_t k_key_bytes = 32;

// RFC 8410 gives each Ed25519 key one DER encoding: a fixed prefix, then the raw key.
struct PemFormat {
  std::string_view label;
  std::string_view der_prefix_hex;

  std::string encode(std::string_view key) const {
    const std::string der = base::from_hex(der_prefix_hex).value().append(key);
    return fmt::format("-----BEGIN {0}-----\n{1}\n-----END {0}-----\n", label, base::to_base64(der));
  }

  std::string decode(std::string_view pem) const {
    const auto after_header = base::cut(pem, fmt::format("-----BEGIN {}-----", label)).second;
    std::string body(base::cut(after_header, "-----END").first);
    std::erase_if(body, [](unsigned char letter) { return letter <= ' '; });
    const std::string der = base::from_base64(body).value_or("");
    const std::string prefix = base::from_hex(der_prefix_hex).value();
    if (der.size() != prefix.size() + k_key_bytes || !der.starts_with(prefix)) {
      throw base::UsageError(fmt::format("not an Ed25519 key in PEM form, starting \"-----BEGIN {}-----\"", label));
    }
    return der.substr(prefix.size());
  }
};

constexpr PemFormat k_public_pem{"PUBLIC KEY", "302a300506032b6570032100"};
constexpr PemFormat k_private_pem{"PRIVATE KEY", "302e020100300506032b657004220420"};

void require_key_size(std::string_view key) {
  if (key.size() != k_key_bytes) throw base::UsageError("an Ed25519 key has 32 bytes");
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw base::Error("libsodium cannot start");
}

}  // namespace

PublicKey::PublicKey(std::string bytes) : bytes_(std::move(bytes)) { require_key_size(bytes_); }

PublicKey PublicKey::from_pem(std::string_view pem) { return PublicKey(k_public_pem.decode(pem)); }

std::string PublicKey::pem() const { return k_public_pem.encode(bytes_); }

std::string PublicKey::derived_id() const { return "pg-" + base::sha256_hex(bytes_).substr(0, 16); }

std::string PublicKey::ssh_fingerprint() const {
  using namespace std::string_literals;
  const std::string blob = "\0\0\0\x0bssh-ed25519\0\0\0\x20"s + bytes_;
  const std::string padded = base::to_base64(base::from_hex(base::sha256_hex(blob)).value());
  return "SHA256:" + padded.substr(0, padded.find('='));
}

bool PublicKey::verifies(std::string_view message, std::string_view signature) const {
  return signature.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(base::unsigned_bytes(signature), base::unsigned_bytes(message), message.size(),
                                     base::unsigned_bytes(bytes_)) == 0;
}

PrivateKey PrivateKey::generate() { return PrivateKey(base::random_bytes(k_key_bytes)); }

PrivateKey::PrivateKey(std::string_view seed) : secret_(crypto_sign_SECRETKEYBYTES, '\0') {
  require_key_size(seed);
  std::string unused_public(k_key_bytes, '\0');
  crypto_sign_seed_keypair(base::writable_bytes(unused_public), base::writable_bytes(secret_),
                           base::unsigned_bytes(seed));
}

PrivateKey PrivateKey::from_pem(std::string_view pem) { return PrivateKey(k_private_pem.decode(pem)); }

std::string PrivateKey::pem() const { return k_private_pem.encode(secret_.substr(0, k_key_bytes)); }

PublicKey PrivateKey::public_key() const { return PublicKey(secret_.substr(k_key_bytes)); }

std::string PrivateKey::sign(std::string_view message) const {
  std::string signature(crypto_sign_BYTES, '\0');
  crypto_sign_detached(base::writable_bytes(signature), nullptr, base::unsigned_bytes(message), message.size(),
                       base::unsigned_bytes(secret_));
  return signature;
}

}  // namespace proofgate::signing
