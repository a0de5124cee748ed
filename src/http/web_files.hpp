#pragma once

#include <span>
#include <string_view>

namespace proofgate::http {

struct WebFile {
  // "/index.html", "/assets/NAME-HASH.js".
  std::string_view path;
  std::string_view content_type;
  std::string_view bytes;
  // Empty when compression gains too little.
  std::string_view gzipped;
};

// The built web interface. web/embed.ts writes the definition.
std::span<const WebFile> web_files();

}  // namespace proofgate::http
