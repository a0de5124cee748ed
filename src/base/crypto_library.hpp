#pragma once

#include <openssl/bn.h>
#include <openssl/evp.h>

namespace proofgate::base {

// OpenSSL's hashes and big numbers, loaded on first use: linking them would add a fifth to every hook call.
struct CryptoLibrary {
  decltype(&BN_CTX_free) bn_ctx_free;
  decltype(&BN_CTX_new) bn_ctx_new;
  decltype(&BN_add) bn_add;
  decltype(&BN_bn2dec) bn_bn2dec;
  decltype(&BN_cmp) bn_cmp;
  decltype(&BN_dec2bn) bn_dec2bn;
  decltype(&BN_div) bn_div;
  decltype(&BN_free) bn_free;
  decltype(&BN_is_negative) bn_is_negative;
  decltype(&BN_is_zero) bn_is_zero;
  decltype(&BN_mul) bn_mul;
  decltype(&BN_new) bn_new;
  decltype(&BN_num_bits) bn_num_bits;
  decltype(&BN_set_negative) bn_set_negative;
  decltype(&CRYPTO_free) free;
  decltype(&EVP_DigestFinal_ex) digest_final;
  decltype(&EVP_DigestInit_ex) digest_init;
  decltype(&EVP_DigestUpdate) digest_update;
  decltype(&EVP_MD_CTX_free) md_ctx_free;
  decltype(&EVP_MD_CTX_new) md_ctx_new;
  decltype(&EVP_sha1) sha1;
  decltype(&EVP_sha256) sha256;
  decltype(&EVP_sha384) sha384;
  decltype(&EVP_sha512) sha512;
};

const CryptoLibrary& crypto();

}  // namespace proofgate::base
