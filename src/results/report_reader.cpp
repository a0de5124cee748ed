#include "results/report_reader.hpp"

#include "base/text.hpp"

namespace proofgate::results {

void LineReportReader::feed(std::string_view bytes) {
  constexpr std::size_t k_max_line_bytes = 1 << 20;
  while (!bytes.empty()) {
    const std::size_t end = bytes.find('\n');
    line_ += bytes.substr(0, std::min(end, k_max_line_bytes - line_.size()));
    if (end == std::string_view::npos) return;
    end_line();
    bytes.remove_prefix(end + 1);
  }
}

void LineReportReader::finish() {
  if (!line_.empty()) end_line();
  finish_lines();
}

void LineReportReader::end_line() {
  if (line_.ends_with('\r')) line_.pop_back();
  read_line(base::without_bom(line_));
  line_.clear();
}

void append_to_name(std::string& name, std::string_view part) {
  constexpr std::size_t k_max_part_units = 2000;
  if (part.empty()) return;
  if (!name.empty()) name += k_name_separator;
  name += base::head(part, k_max_part_units);
}

void append_to_message(std::string& message, std::string_view text) {
  message += text.substr(0, k_max_read_message_bytes - std::min(message.size(), k_max_read_message_bytes));
}

}  // namespace proofgate::results
