#include "base/hash.hpp"

#include <fcntl.h>
#include <sodium.h>

#include "base/crypto_library.hpp"
#include "base/encoding.hpp"
#include "base/fd.hpp"

namespace proofgate::base {

std::string sha256_hex(std::string_view bytes) {
  std::string digest(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256(writable_bytes(digest), unsigned_bytes(bytes), bytes.size());
  return to_hex(digest);
}

Hasher::Hasher(HashAlgorithm algorithm) : context_(crypto().md_ctx_new(), crypto().md_ctx_free) {
  const std::array methods{crypto().sha1(), crypto().sha256(), crypto().sha384(), crypto().sha512()};
  if (!context_ ||
      crypto().digest_init(context_.get(), methods.at(static_cast<std::size_t>(algorithm)), nullptr) != 1) {
    throw Error("OpenSSL cannot start a hash");
  }
}

void Hasher::update(std::string_view bytes) {
  if (crypto().digest_update(context_.get(), bytes.data(), bytes.size()) != 1) throw Error("OpenSSL cannot hash");
}

std::string Hasher::finish() {
  std::string digest(EVP_MAX_MD_SIZE, '\0');
  unsigned length = 0;
  if (crypto().digest_final(context_.get(), writable_bytes(digest), &length) != 1) throw Error("OpenSSL cannot hash");
  digest.resize(length);
  return digest;
}

std::string hash_file(const std::filesystem::path& path, HashAlgorithm algorithm, const Deadline& deadline) {
  const Fd file = Fd::open(path, O_RDONLY);
  Hasher hasher(algorithm);
  while (read_chunk(file.get(), [&](std::string_view chunk) { hasher.update(chunk); })) deadline.check();
  return hasher.finish();
}

}  // namespace proofgate::base
