#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/deadline.hpp"

struct evp_md_ctx_st;

namespace proofgate::base {

// For short input: it has none of Hasher's start-up cost of some milliseconds.
std::string sha256_hex(std::string_view bytes);

enum class HashAlgorithm { sha1, sha256, sha384, sha512 };

// For bulk input.
class Hasher {
 public:
  explicit Hasher(HashAlgorithm algorithm);
  void update(std::string_view bytes);
  // The raw digest.
  std::string finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// The raw digest.
std::string hash_file(const std::filesystem::path& path, HashAlgorithm algorithm, const Deadline& deadline);

}  // namespace proofgate::base
