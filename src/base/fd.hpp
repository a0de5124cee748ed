#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace proofgate::base {

// Owns a file descriptor. Everything made here is close-on-exec.
class Fd {
 public:
  Fd() = default;
  // Takes the result of a system call, and throws with `what` if that failed.
  Fd(long descriptor, std::string_view what);
  Fd(Fd&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Fd& operator=(Fd&& other) noexcept;
  ~Fd() { close(); }

  static Fd open(const std::filesystem::path& path, int flags, mode_t mode = 0644);
  // A nameless file that holds `content`, positioned at its start.
  static Fd in_memory(std::string_view content);

  int get() const { return descriptor_; }
  // A path to the same file, good in this process while the descriptor is open.
  std::filesystem::path path() const;
  void close() noexcept;

 private:
  int descriptor_ = -1;
};

struct Pipe {
  Pipe();
  Fd read_end;
  Fd write_end;
};

// Reads once. False at the end of the input.
bool read_chunk(int descriptor, const std::function<void(std::string_view)>& consume);
// Throws UsageError, naming `what`, once the input passes `max_bytes`.
std::string read_all(int descriptor, std::size_t max_bytes, std::string_view what);
void write_all(int descriptor, std::string_view bytes, std::string_view what);

}  // namespace proofgate::base
