#pragma once

#include <string>

namespace proofgate::base {

// From the kernel's generator, fit for keys.
std::string random_bytes(std::size_t count);

// Version 4, in lower case.
std::string random_uuid();

}  // namespace proofgate::base
