#include "hooks/transcripts/rows.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace proofgate::hooks {

RowsFromEnd::RowsFromEnd(const fs::path& path, std::size_t max_bytes) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0) return;
  file_ = base::Fd(descriptor, path.string());
  start_ = std::max<off_t>(0, lseek(descriptor, 0, SEEK_END));
  limit_ = std::max<off_t>(0, start_ - static_cast<off_t>(max_bytes));
}

bool RowsFromEnd::read_more() {
  constexpr std::size_t k_chunk_bytes = 32 * 1024;
  // A long row doubles what is read, so that it is not copied again and again.
  const off_t length = std::min(start_ - limit_, static_cast<off_t>(std::max(k_chunk_bytes, unread_.size())));
  std::string text(length, '\0');
  if (length == 0 || pread(file_.get(), text.data(), text.size(), start_ - length) != length) return false;
  start_ -= length;
  unread_.insert(0, text);
  return true;
}

Json RowsFromEnd::next(std::initializer_list<std::string_view> needles) {
  while (true) {
    const auto* newline = static_cast<const char*>(memrchr(unread_.data(), '\n', unread_.size()));
    if (!newline && read_more()) continue;
    if (unread_.empty()) return {};
    const std::size_t start = newline ? newline - unread_.data() : 0;
    const std::string_view line = std::string_view(unread_).substr(start);
    const auto is_in_line = [&](std::string_view needle) {
      return memmem(line.data(), line.size(), needle.data(), needle.size()) != nullptr;
    };
    Json row = std::ranges::any_of(needles, is_in_line) ? base::json_or_null(line) : Json();
    unread_.resize(start);
    if (row.is_object()) return row;
  }
}

Json first_row(const fs::path& path) {
  std::string line;
  if (std::error_code missing; is_regular_file(path, missing)) std::getline(std::ifstream(path), line);
  return base::json_or_null(line);
}

std::string text_in(const Json& content) {
  if (content.is_string()) return content.get<std::string>();
  std::string text;
  if (!content.is_array()) return text;
  for (const Json& part : content) text += base::string_member(part, "text").value_or("");
  return text;
}

}  // namespace proofgate::hooks
