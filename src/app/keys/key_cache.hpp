#pragma once

#include <chrono>
#include <map>
#include <mutex>

#include "signing/key_ring.hpp"

namespace proofgate::app {

// Reading a key from its file costs as much as signing with it. Keys are kept for a second, so that deleting a file
// still withdraws its key from a server that is running.
class KeyCache {
 public:
  // Given `published`, public keys come from there and not from the ring.
  explicit KeyCache(signing::KeyRing ring, signing::KeyLookup published = {})
      : ring_(std::move(ring)), published_(std::move(published)) {}

  std::optional<signing::PublicKey> find(const std::string& id);
  signing::KeyLookup lookup() {
    return [this](const std::string& id) { return find(id); };
  }
  // Throws base::Error when the private key is gone.
  signing::Signer signer(const std::string& id);

 private:
  void forget_stale_keys();

  signing::KeyRing ring_;
  signing::KeyLookup published_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point fresh_until_;
  std::map<std::string, signing::PublicKey> public_keys_;
  std::map<std::string, signing::Signer> signers_;
};

}  // namespace proofgate::app
