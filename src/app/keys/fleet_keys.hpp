#pragma once

#include "store/fleet.hpp"

// All replicas sign with one key. The database names it, and its private half is only in the replicas' key folders.

namespace proofgate::app {

// This replica cannot sign until it is given the key.
class MissingKey : public base::Error {
 public:
  using Error::Error;
};

bool holds_signing_key(store::Fleet& fleet, const signing::KeyRing& ring);
std::vector<std::string> withdrawn_key_ids(store::Fleet& fleet);

// Publishes the ring's public keys, and returns the key that signs. That is the ring's active key if the database names
// none yet, or if `keys rotate` has replaced the one it names. Throws MissingKey.
signing::Signer agree_on_signer(store::Fleet& fleet, const signing::KeyRing& ring);

// Makes the ring's active key the one that signs, whatever the database named. Returns its id.
std::string impose_signer(store::Fleet& fleet, const signing::KeyRing& ring);

// What every replica answers for a key id. The ring counts only for an id that it has not yet published.
std::optional<signing::PublicKey> published_key(store::Fleet& fleet, const signing::KeyRing& ring,
                                                const std::string& id);

}  // namespace proofgate::app
