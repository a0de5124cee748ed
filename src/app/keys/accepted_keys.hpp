#pragma once

#include "app/application.hpp"

namespace proofgate::app {

// The ring's public keys, less those that a shared database has withdrawn: they stay in the ring, as every retired key
// does. The database is opened only if there is one, and when the first key is looked up.
signing::KeyLookup accepted_keys(Application& application);

// Those of them that a policy trusts.
using KeyTrust = std::function<bool(const std::string& key_id)>;
signing::KeyLookup trusted_keys(Application& application, KeyTrust trusts_key);

// An accepted key, for a caller that needs nothing else: without a shared database, no setting is read.
std::optional<signing::PublicKey> accepted_key(const std::string& id);

}  // namespace proofgate::app
