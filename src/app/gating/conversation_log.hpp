#pragma once

#include <functional>

#include "base/deadline.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"

namespace proofgate::app {

// A file of lines that only grows, which each hook call opens anew. From time to time a checkpoint sums up all the
// lines before it, so that a call reads only the end of the file, however long that is.
class ConversationLog {
 public:
  // How a checkpoint's line begins and ends.
  static constexpr std::string_view k_checkpoint = R"({"checkpoint":)";
  static constexpr std::string_view k_checkpoint_end = R"(,"whole":true})";

  ConversationLog(fs::path path, base::Deadline deadline);

  // What was added since the last read, by any process. The first read begins at the last whole checkpoint.
  // Others may not add lines until `meanwhile` has returned.
  void read(const std::function<void(std::string_view)>& take, const std::function<void()>& meanwhile = {});
  // Only from within `meanwhile`. A write that fails is taken back, where the disk allows that.
  void append(const std::string& line);
  bool wants_checkpoint() const;

  // From here on, other processes that call this wait until the object is gone.
  void take_turn();
  void give_way();

 private:
  std::string read_from(off_t start, off_t end) const;
  off_t last_checkpoint(off_t size) const;

  fs::path path_;
  base::Deadline deadline_;
  base::Fd file_;
  std::optional<off_t> offset_;
  std::size_t bytes_since_checkpoint_ = 0;
  bool ends_midline_ = false;
};

}  // namespace proofgate::app
