#pragma once

#include <mutex>
#include <thread>

#include "runner/observer.hpp"

namespace proofgate::cli {

// Shows a run on standard error: a line for each check that ended and, on a terminal, a live one for the current check.
class Progress final : public runner::Observer {
 public:
  // Whether a check that ended leaves a line.
  enum class Ended { shown, hidden };

  explicit Progress(Ended ended = Ended::shown);
  ~Progress() override;

  void on_check(const evidence::Check& check) override;
  void on_log(std::span<const evidence::LogRecord> records) override;
  void on_download(const supply::DownloadProgress& progress) override;

 private:
  using Clock = std::chrono::steady_clock;

  void draw_live_line() const;
  void erase_live_line() const;

  Ended ended_;
  bool is_live_;
  std::mutex mutex_;
  // Empty between checks.
  std::string current_check_;
  std::string activity_;
  Clock::time_point started_;
  Clock::time_point download_printed_;
  std::jthread ticker_;
};

// The line of a check that ended.
void print_check(const evidence::Check& check, std::FILE* stream);

}  // namespace proofgate::cli
