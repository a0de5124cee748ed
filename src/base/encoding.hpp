#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace proofgate::base {

std::string to_hex(std::string_view bytes);
std::optional<std::string> from_hex(std::string_view text);

enum class Base64 { standard_padded, url_unpadded };

std::string to_base64(std::string_view bytes, Base64 alphabet = Base64::standard_padded);
// Only the canonical spelling decodes: spare bits must be zero.
std::optional<std::string> from_base64(std::string_view text, Base64 alphabet = Base64::standard_padded);

// For C libraries that take unsigned bytes.
inline const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.begin());
}
inline unsigned char* writable_bytes(std::string& text) { return reinterpret_cast<unsigned char*>(text.data()); }

}  // namespace proofgate::base
