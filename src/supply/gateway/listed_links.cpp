#include "supply/gateway/listed_links.hpp"

#include <sodium.h>

#include "base/encoding.hpp"
#include "base/fd.hpp"
#include "base/random.hpp"
#include "base/text.hpp"

namespace proofgate::supply {
namespace {

using base::unsigned_bytes;
using base::writable_bytes;

// A match that is longer is not found.
constexpr std::size_t k_max_match_bytes = 8192;

const std::string& seal_key() {
  static const std::string key = base::random_bytes(crypto_secretbox_KEYBYTES);
  return key;
}

// The nonce is a hash of the text, so an address has one stand-in for all the jobs of a run.
std::string sealed(std::string_view text) {
  static const std::string nonce_key = base::random_bytes(crypto_generichash_KEYBYTES);
  std::string nonce(crypto_secretbox_NONCEBYTES, '\0');
  crypto_generichash(writable_bytes(nonce), nonce.size(), unsigned_bytes(text), text.size(), unsigned_bytes(nonce_key),
                     nonce_key.size());
  std::string box(crypto_secretbox_MACBYTES + text.size(), '\0');
  crypto_secretbox_easy(writable_bytes(box), unsigned_bytes(text), text.size(), unsigned_bytes(nonce),
                        unsigned_bytes(seal_key()));
  return base::to_base64(nonce + box, base::Base64::url_unpadded);
}

std::optional<std::string> unsealed(std::string_view seal) {
  const std::string bytes = base::from_base64(seal, base::Base64::url_unpadded).value_or("");
  if (bytes.size() < crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES) return std::nullopt;
  const std::string_view box = std::string_view(bytes).substr(crypto_secretbox_NONCEBYTES);
  std::string text(box.size() - crypto_secretbox_MACBYTES, '\0');
  if (crypto_secretbox_open_easy(writable_bytes(text), unsigned_bytes(box), box.size(), unsigned_bytes(bytes),
                                 unsigned_bytes(seal_key())) != 0) {
    return std::nullopt;
  }
  return text;
}

std::string_view file_name_in(std::string_view url) {
  const std::string_view path = base::cut(url, "?").first;
  return path.substr(path.rfind('/') + 1);
}

// As HTML and JSON may spell an address.
std::string unescaped(std::string address) {
  static const RE2 ampersand(R"(&amp;|\\u0026)");
  static const RE2 slash(R"(\\/)");
  if (address.find_first_of("&\\") == std::string::npos) return address;
  RE2::GlobalReplace(&address, ampersand, "&");
  RE2::GlobalReplace(&address, slash, "/");
  return address;
}

std::string stand_in(const Registry& registry, const std::string& page, std::string_view listed) {
  const auto [reference, fragment] = base::cut(listed, "#");
  const std::string url = base::resolve_url(page, unescaped(std::string(reference))).value_or("");
  return fmt::format("{}/-/{}/{}{}{}", gateway_address(registry.name()), sealed(registry.name() + " " + url),
                     file_name_in(url), fragment.empty() ? "" : "#", fragment);
}

}  // namespace

void replace_listed_addresses(const Registry& registry, const std::string& url, int input, int output) {
  std::string text;
  for (bool has_more = true; has_more;) {
    has_more = base::read_chunk(input, [&](std::string_view chunk) { text += chunk; });
    // A match that starts later may go on in what is still to be read.
    const std::size_t settled = has_more ? text.size() - std::min(text.size(), k_max_match_bytes) : text.size();
    std::string replaced;
    std::size_t copied = 0;
    std::array<re2::StringPiece, 2> match;
    const auto offset = [&](const char* place) { return static_cast<std::size_t>(place - text.data()); };
    while (registry.listed_address()->Match(text, copied, text.size(), RE2::UNANCHORED, match.data(), 2) &&
           offset(match[0].begin()) < settled) {
      replaced.append(text, copied, offset(match[1].begin()) - copied);
      replaced += stand_in(registry, url, {match[1].begin(), match[1].end()});
      replaced.append(match[1].end(), match[0].end());
      copied = offset(match[0].end());
    }
    if (copied < settled) replaced.append(text, copied, settled - copied);
    base::write_all(output, replaced, "a registry's answer");
    text.erase(0, std::max(copied, settled));
  }
}

std::optional<std::string> address_behind(const Registry& registry, const std::string& path) {
  static const RE2 link("-/([^/]+)/([^/]+)");
  static const RE2 extension(R"((?:\.\w+)?)");
  std::string seal;
  std::string name;
  if (!RE2::FullMatch(path, link, &seal, &name)) return std::nullopt;
  const std::string text = unsealed(seal).value_or("");
  const auto [owner, url] = base::cut(text, " ");
  const std::string_view listed_name = file_name_in(url);
  if (owner != registry.name() || listed_name.empty() || !name.starts_with(listed_name) ||
      !RE2::FullMatch(name.substr(listed_name.size()), extension)) {
    return std::nullopt;
  }
  return std::string(url).insert(base::cut(url, "?").first.size(), name.substr(listed_name.size()));
}

}  // namespace proofgate::supply
