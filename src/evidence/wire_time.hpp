#pragma once

#include "base/json_reader.hpp"
#include "base/time.hpp"

namespace proofgate::evidence {

// The moment that a time of the wire contract names, to the millisecond. Throws base::JsonError.
base::Time read_moment(const base::JsonReader& json);

}  // namespace proofgate::evidence
