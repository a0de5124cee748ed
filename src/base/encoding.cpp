#include "base/encoding.hpp"

#include <sodium.h>

namespace proofgate::base {
namespace {

int sodium_variant(Base64 alphabet) {
  return alphabet == Base64::standard_padded ? sodium_base64_VARIANT_ORIGINAL
                                             : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
}

}  // namespace

std::string to_hex(std::string_view bytes) {
  std::string text(bytes.size() * 2, '\0');
  sodium_bin2hex(text.data(), text.size() + 1, unsigned_bytes(bytes), bytes.size());
  return text;
}

std::optional<std::string> from_hex(std::string_view text) {
  std::string bytes(text.size() / 2, '\0');
  if (sodium_hex2bin(writable_bytes(bytes), bytes.size(), text.data(), text.size(), nullptr, nullptr, nullptr) != 0) {
    return std::nullopt;
  }
  return bytes;
}

std::string to_base64(std::string_view bytes, Base64 alphabet) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_variant(alphabet)) - 1, '\0');
  sodium_bin2base64(text.data(), text.size() + 1, unsigned_bytes(bytes), bytes.size(), sodium_variant(alphabet));
  return text;
}

std::optional<std::string> from_base64(std::string_view text, Base64 alphabet) {
  std::string bytes(text.size(), '\0');
  std::size_t length = 0;
  if (sodium_base642bin(writable_bytes(bytes), bytes.size(), text.data(), text.size(), nullptr, &length, nullptr,
                        sodium_variant(alphabet)) != 0) {
    return std::nullopt;
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace proofgate::base
