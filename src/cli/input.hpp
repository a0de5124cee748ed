#pragma once

#include "app/evidence_check.hpp"

namespace proofgate::cli {

// "[ID=]PEM", where PEM is a public key's file or its text. Throws base::UsageError.
app::GivenKey read_key_argument(const std::string& argument);

// The content of a file that the user named, or of standard input for "-". Throws base::UsageError.
std::string read_input(const std::string& path, std::size_t max_bytes);

}  // namespace proofgate::cli
