#pragma once

#include <string>

namespace proofgate::supply {

// Without its login and its query, either of which may be a credential.
std::string address_to_show(std::string url);

}  // namespace proofgate::supply
