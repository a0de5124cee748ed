#include "app/keys/key_cache.hpp"

#include "base/error.hpp"

namespace proofgate::app {

void KeyCache::forget_stale_keys() {
  const auto now = std::chrono::steady_clock::now();
  if (now < fresh_until_) return;
  public_keys_.clear();
  signers_.clear();
  fresh_until_ = now + std::chrono::seconds(1);
}

std::optional<signing::PublicKey> KeyCache::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  forget_stale_keys();
  if (const auto kept = public_keys_.find(id); kept != public_keys_.end()) return kept->second;
  auto key = published_ ? published_(id) : ring_.find(id);
  if (key) public_keys_.emplace(id, *key);
  return key;
}

signing::Signer KeyCache::signer(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  forget_stale_keys();
  if (const auto kept = signers_.find(id); kept != signers_.end()) return kept->second;
  auto signer = ring_.signer(id);
  if (!signer) {
    throw base::Error(
        fmt::format("bundles and attestations are signed by their receipt's key, and {}.key is not here; restore that "
                    "file, or get them from the server that ran the run",
                    id));
  }
  return signers_.emplace(id, std::move(*signer)).first->second;
}

}  // namespace proofgate::app
