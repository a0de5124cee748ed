#pragma once

#include <string>
#include <string_view>

// Other people's text inside Markdown of ours.

namespace proofgate::base {

// Printable, cut to size, and on one line, so that it cannot pose as a line of ours.
std::string inline_text(std::string_view text, std::size_t max_units = 4000);

// Only inside code is nothing a link, an image, a tag, a formula or a mention.
std::string code_span(std::string_view text, std::size_t max_units);
// It must start a line, outside any list.
std::string code_block(std::string_view text, std::string_view language = "text");

}  // namespace proofgate::base
