#pragma once

#include "base/cache.hpp"

namespace proofgate::supply {

// Of a runtime's own identity and the system under it, in the form "sha256:HEX".
std::string runtime_digest(const std::string& identity, const base::Cache& cache);

}  // namespace proofgate::supply
