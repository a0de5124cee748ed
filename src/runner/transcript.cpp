#include "runner/transcript.hpp"

#include "base/text.hpp"
#include "runner/going_on.hpp"

namespace proofgate::runner {
namespace {

using evidence::Stream;

constexpr std::size_t k_max_line_bytes = 256 * 1024;
// Each reader of the log holds a record at a time. Only a longer line makes a longer one.
constexpr std::size_t k_record_bytes = 32 * 1024;
constexpr std::size_t k_batch_bytes = 256 * 1024;
constexpr std::chrono::milliseconds k_batch_time{200};

}  // namespace

int Transcript::record(sandbox::Sandbox& sandbox, const sandbox::Job& job, ecosystems::OutputReader& reader,
                       const base::Deadline& deadline, results::PrintedResultsReader* results) {
  results_ = results;
  channels_ = {};
  tail_.clear();
  const auto finish = [&] {
    for (const Stream stream : {Stream::output, Stream::errors}) take_lines(stream, std::string::npos, reader);
    if (results_ != nullptr) show(Stream::output, base::printable(results_->finish()), reader);
    flush();
  };
  const auto flush_when_due = [&] {
    if (!pending_.empty() && pending_.front().created_at + k_batch_time < base::now()) flush();
  };
  try {
    const int exit_code = sandbox.run(
        job, {[&](Stream stream, std::string_view bytes) { write(stream, bytes, reader); }, flush_when_due}, deadline);
    finish();
    return exit_code;
  } catch (const base::Error&) {
    finish();
    throw;
  }
}

void Transcript::note(std::string_view text) {
  append(Stream::system, evidence::redact(base::printable(text)) + "\n");
  flush();
}

std::string_view Transcript::tail(std::size_t max_units) const { return base::tail(base::trim(tail_), max_units); }

void Transcript::write(Stream stream, std::string_view bytes, ecosystems::OutputReader& reader) {
  std::string& buffer = channels_.at(static_cast<std::size_t>(stream)).unfinished_line;
  buffer += bytes;
  if (const std::size_t line_end = bytes.rfind('\n'); line_end != std::string_view::npos) {
    take_lines(stream, buffer.size() - bytes.size() + line_end + 1, reader);
  } else if (buffer.size() > k_max_line_bytes) {
    // Cut between words where there are any, so that a credential stays whole for the redactor.
    const std::size_t space = buffer.rfind(' ');
    take_lines(stream, space != std::string::npos && space > buffer.size() / 2 ? space : buffer.size(), reader);
  }
}

void Transcript::take_lines(Stream stream, std::size_t length, ecosystems::OutputReader& reader) {
  Channel& channel = channels_.at(static_cast<std::size_t>(stream));
  std::string lines = base::printable(std::string_view(channel.unfinished_line).substr(0, length));
  channel.unfinished_line.erase(0, length);
  show(stream, results_ == nullptr || lines.empty() ? std::move(lines) : rewritten(stream, lines), reader);
}

std::string Transcript::rewritten(Stream stream, std::string_view lines) {
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  std::string text;
  for (const std::string_view line : base::split(lines, '\n')) {
    if (const auto shown = results_->read_line(stream, line)) {
      text += base::printable(*shown);
    } else {
      text.append(line) += '\n';
    }
  }
  return text;
}

void Transcript::show(Stream stream, std::string lines, ecosystems::OutputReader& reader) {
  if (lines.empty()) return;
  if (!lines.ends_with('\n')) lines += '\n';
  for (const std::string_view line : base::split(lines, '\n')) reader.read_line(line);

  Channel& channel = channels_.at(static_cast<std::size_t>(stream));
  const std::string redacted = channel.redactor.redact(lines);
  if (!channel.has_gone_on) tail_ += std::string_view(redacted).substr(0, redacted.find(k_going_on_line));
  channel.has_gone_on = channel.has_gone_on || redacted.contains(k_going_on_line);
  if (tail_.size() > 16 * evidence::k_max_summary_units)
    tail_ = std::string(base::tail(tail_, 2 * evidence::k_max_summary_units));
  append(stream, redacted);
}

void Transcript::append(Stream stream, const std::string& text) {
  for (std::string_view rest = text; !rest.empty();) {
    if (pending_.empty() || pending_.back().stream != stream || pending_.back().content.size() >= k_record_bytes) {
      pending_.push_back({stream, "", base::now()});
    }
    std::string& content = pending_.back().content;
    const std::size_t length = std::min(rest.find('\n', k_record_bytes - content.size() - 1), rest.size() - 1) + 1;
    content += rest.substr(0, length);
    rest.remove_prefix(length);
  }
  pending_bytes_ += text.size();
  if (pending_bytes_ >= k_batch_bytes) flush();
}

void Transcript::flush() {
  pending_bytes_ = 0;
  if (const auto records = std::exchange(pending_, {}); !records.empty()) observer_.on_log(records);
}

}  // namespace proofgate::runner
