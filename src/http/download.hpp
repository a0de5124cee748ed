#pragma once

#include "http/message.hpp"

namespace proofgate::http {

// Answers that a slow reader may take minutes over, while only a piece of each is in memory. A short one is sent whole.

// The text that `pieces` gives. It never waits for more.
Response download_of_pieces(std::string_view content_type, BodyStream pieces);

// Long bytes wait in a file with no name.
Response download_of(std::string_view content_type, std::string bytes);

}  // namespace proofgate::http
