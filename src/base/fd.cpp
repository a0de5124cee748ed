#include "base/fd.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"

namespace proofgate::base {

Fd::Fd(long descriptor, std::string_view what) : descriptor_(static_cast<int>(descriptor)) {
  if (descriptor < 0) throw_errno(what);
}

Fd& Fd::operator=(Fd&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

Fd Fd::open(const std::filesystem::path& path, int flags, mode_t mode) {
  const std::string what = "cannot open " + path.string();
  return {::open(path.c_str(), flags | O_CLOEXEC, mode), what};
}

Fd Fd::in_memory(std::string_view content) {
  Fd file(memfd_create("proofgate", MFD_CLOEXEC), "cannot make a file in memory");
  write_all(file.get(), content, "a file in memory");
  lseek(file.get(), 0, SEEK_SET);
  return file;
}

std::filesystem::path Fd::path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

void Fd::close() noexcept {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
}

Pipe::Pipe() {
  std::array ends{-1, -1};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot make a pipe");
  read_end = Fd(ends[0], "pipe");
  write_end = Fd(ends[1], "pipe");
}

bool read_chunk(int descriptor, const std::function<void(std::string_view)>& consume) {
  std::array<char, 64 * 1024> buffer;
  const auto count = TEMP_FAILURE_RETRY(read(descriptor, buffer.data(), buffer.size()));
  if (count < 0) throw_errno("cannot read");
  if (count > 0) consume({buffer.data(), static_cast<std::size_t>(count)});
  return count > 0;
}

std::string read_all(int descriptor, std::size_t max_bytes, std::string_view what) {
  std::string content;
  while (read_chunk(descriptor, [&](std::string_view chunk) { content += chunk; })) {
    if (content.size() > max_bytes) {
      throw UsageError(fmt::format("{} is larger than the limit of {}", what, format_bytes(max_bytes)));
    }
  }
  return content;
}

void write_all(int descriptor, std::string_view bytes, std::string_view what) {
  while (!bytes.empty()) {
    const auto count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    if (const int number = errno; count < 0) throw_errno(fmt::format("cannot write {}", what), number);
    bytes.remove_prefix(count);
  }
}

}  // namespace proofgate::base
