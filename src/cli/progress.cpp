#include "cli/progress.hpp"

#include <condition_variable>

#include "base/text.hpp"
#include "cli/output.hpp"
#include "evidence/projects.hpp"

namespace proofgate::cli {
namespace {

using namespace std::chrono_literals;
using evidence::Outcome;

std::pair<std::string_view, Tone> mark_of(Outcome outcome) {
  switch (outcome) {
    case Outcome::passed:
      return {"ok", Tone::good};
    case Outcome::failed:
      return {"FAIL", Tone::bad};
    case Outcome::inconclusive:
      return {"STOP", Tone::doubtful};
    default:
      return {"skip", Tone::faint};
  }
}

}  // namespace

void print_check(const evidence::Check& check, std::FILE* stream) {
  // The result lists them.
  if (evidence::is_project_check(check)) return;
  const auto [mark, tone] = mark_of(check.outcome);
  const std::string duration = base::format_duration(std::chrono::milliseconds(check.duration_ms.value_or(0)));
  Text text(stream);
  text.add(fmt::format("  {:<4}", mark), tone).add(fmt::format(" {:<13} {:>8}", check.id, duration));
  // The reason for a stop stands in the result, whole.
  if (check.outcome != Outcome::inconclusive)
    text.add("  ").add(base::head(base::cut(check.summary, "\n").first, 100), Tone::faint);
  text.line().print();
}

Progress::Progress(Ended ended) : ended_(ended), is_live_(is_terminal(stderr)) {
  if (!is_live_) return;
  ticker_ = std::jthread([this](const std::stop_token& stop) {
    std::condition_variable_any woken;
    std::unique_lock lock(mutex_);
    while (!woken.wait_for(lock, stop, 100ms, [&] { return stop.stop_requested(); })) draw_live_line();
  });
}

Progress::~Progress() {
  ticker_ = {};
  erase_live_line();
}

void Progress::erase_live_line() const {
  if (is_live_) std::fputs("\r\x1b[K", stderr);
}

void Progress::draw_live_line() const {
  if (current_check_.empty()) return;
  const auto elapsed = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - started_);
  // With wrapping off, a line of any width stays one line.
  std::fputs("\r\x1b[K\x1b[?7l", stderr);
  Text(stderr)
      .add(fmt::format("  {:<4} {:<13} {:>8}  ", std::string(1 + elapsed / 300ms % 3, '.'), current_check_,
                       base::format_duration(elapsed)))
      .add(base::head(activity_, 200), Tone::faint)
      .print();
  std::fputs("\x1b[?7h", stderr);
}

void Progress::on_check(const evidence::Check& check) {
  const std::lock_guard lock(mutex_);
  activity_.clear();
  started_ = download_printed_ = Clock::now();
  current_check_ = check.outcome == Outcome::running ? check.id : "";
  if (check.outcome == Outcome::running) return;
  erase_live_line();
  if (ended_ == Ended::shown) print_check(check, stderr);
}

void Progress::on_log(std::span<const evidence::LogRecord> records) {
  const std::lock_guard lock(mutex_);
  for (const evidence::LogRecord& record : records) {
    const std::string_view content = base::trim(record.content);
    if (is_live_) {
      activity_ = base::trim(content.substr(content.rfind('\n') + 1));
    } else if (record.stream == evidence::Stream::system) {
      print_note(fmt::format("       {}: {}", current_check_, base::head(base::cut(content, "\n").first, 200)));
    }
  }
}

void Progress::on_download(const supply::DownloadProgress& progress) {
  const std::lock_guard lock(mutex_);
  activity_ = fmt::format("Downloaded {} of {}, {}", progress.done, progress.total, base::format_bytes(progress.bytes));
  if (is_live_ || (progress.done < progress.total && Clock::now() < download_printed_ + 5s)) return;
  download_printed_ = Clock::now();
  print_note(fmt::format("       {}: {}", current_check_, activity_));
}

}  // namespace proofgate::cli
