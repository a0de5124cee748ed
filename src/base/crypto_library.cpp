#include "base/crypto_library.hpp"

#include "base/shared_library.hpp"

namespace proofgate::base {
namespace {

CryptoLibrary load_crypto() {
  const SharedLibrary library("libcrypto.so.3", "libssl3");
  CryptoLibrary loaded{};
  library.bind(loaded.bn_ctx_free, "BN_CTX_free");
  library.bind(loaded.bn_ctx_new, "BN_CTX_new");
  library.bind(loaded.bn_add, "BN_add");
  library.bind(loaded.bn_bn2dec, "BN_bn2dec");
  library.bind(loaded.bn_cmp, "BN_cmp");
  library.bind(loaded.bn_dec2bn, "BN_dec2bn");
  library.bind(loaded.bn_div, "BN_div");
  library.bind(loaded.bn_free, "BN_free");
  library.bind(loaded.bn_is_negative, "BN_is_negative");
  library.bind(loaded.bn_is_zero, "BN_is_zero");
  library.bind(loaded.bn_mul, "BN_mul");
  library.bind(loaded.bn_new, "BN_new");
  library.bind(loaded.bn_num_bits, "BN_num_bits");
  library.bind(loaded.bn_set_negative, "BN_set_negative");
  library.bind(loaded.free, "CRYPTO_free");
  library.bind(loaded.digest_final, "EVP_DigestFinal_ex");
  library.bind(loaded.digest_init, "EVP_DigestInit_ex");
  library.bind(loaded.digest_update, "EVP_DigestUpdate");
  library.bind(loaded.md_ctx_free, "EVP_MD_CTX_free");
  library.bind(loaded.md_ctx_new, "EVP_MD_CTX_new");
  library.bind(loaded.sha1, "EVP_sha1");
  library.bind(loaded.sha256, "EVP_sha256");
  library.bind(loaded.sha384, "EVP_sha384");
  library.bind(loaded.sha512, "EVP_sha512");
  return loaded;
}

}  // namespace

const CryptoLibrary& crypto() {
  static const CryptoLibrary loaded = load_crypto();
  return loaded;
}

}  // namespace proofgate::base
