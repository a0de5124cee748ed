#include "http/download.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <memory>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace proofgate::http {
namespace {

constexpr std::size_t k_max_short_bytes = 32 << 10;

base::Fd spooled(std::string_view bytes) {
  std::string path = fs::temp_directory_path() / "proofgate-download-XXXXXX";
  base::Fd file(mkostemp(path.data(), O_CLOEXEC), "cannot make a temporary file for a download");
  unlink(path.c_str());
  base::write_all(file.get(), bytes, path);
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

}  // namespace

Response download_of_pieces(std::string_view content_type, BodyStream pieces) {
  Response response{.content_type = content_type};
  while (response.body.size() <= k_max_short_bytes) {
    const auto piece = pieces();
    if (!piece) return response;
    response.body += *piece;
  }
  response.stream = std::move(pieces);
  return response;
}

Response download_of(std::string_view content_type, std::string bytes) {
  if (bytes.size() <= k_max_short_bytes) return {.content_type = content_type, .body = std::move(bytes)};
  const auto read_piece = [file = std::make_shared<base::Fd>(spooled(bytes))] {
    std::optional<std::string> piece;
    base::read_chunk(file->get(), [&](std::string_view chunk) { piece = chunk; });
    return piece;
  };
  return {.content_type = content_type, .stream = read_piece, .length = bytes.size()};
}

}  // namespace proofgate::http
