#pragma once

#include "app/keys/key_cache.hpp"
#include "store/run.hpp"

namespace proofgate::app {

// Always the same bytes for a run. Throws base::Error unless one of our own keys signed the receipt.
std::string attestation_of(const store::Run& run, const evidence::Receipt& receipt, KeyCache& keys);

}  // namespace proofgate::app
