#pragma once

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/json.hpp"

namespace proofgate::hooks {

// The rows of a host's transcript, the newest first. It reads only as far back as it is asked to go.
// A file that cannot be read has no rows.
class RowsFromEnd {
 public:
  RowsFromEnd(const fs::path& path, std::size_t max_bytes);

  // The next row whose text holds one of the needles, so that no other is parsed. Null when there is none.
  Json next(std::initializer_list<std::string_view> needles);

 private:
  bool read_more();

  base::Fd file_;
  off_t start_ = 0;
  off_t limit_ = 0;
  std::string unread_;
};

// Null while it is not whole.
Json first_row(const fs::path& path);

// Of a message's content, which is a text or a list of parts.
std::string text_in(const Json& content);

}  // namespace proofgate::hooks
