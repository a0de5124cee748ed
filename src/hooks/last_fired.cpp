#include "hooks/last_fired.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace proofgate::hooks {
namespace {

fs::path fired_mark(const app::Home& home, std::string_view host) { return home.data / "hook-fired" / host; }

}  // namespace

void note_fired(const app::Home& home, std::string_view host) {
  const fs::path mark = fired_mark(home, host);
  if (utimensat(AT_FDCWD, mark.c_str(), nullptr, 0) == 0) return;
  try {
    base::make_private_folder(home.data);
    base::write_file(mark, "", 0600);
  } catch (const std::runtime_error&) {
    return;
  }
}

std::optional<base::Time> last_fired(const app::Home& home, std::string_view host) {
  std::error_code never;
  const auto written = last_write_time(fired_mark(home, host), never);
  if (never) return std::nullopt;
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::file_clock::to_sys(written));
}

}  // namespace proofgate::hooks
