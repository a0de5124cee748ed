#include "app/gating/conversation_log.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <memory>

#include "base/text.hpp"

namespace proofgate::app {
namespace {

constexpr std::size_t k_checkpoint_interval = 24 * 1024;
constexpr off_t k_first_look_back = 128 * 1024;
constexpr std::chrono::milliseconds k_lock_retry{2};

base::Fd open_private(const fs::path& path) {
  if (std::error_code missing; !exists(path, missing)) {
    base::make_private_folder(path.parent_path().parent_path());
    base::make_private_folder(path.parent_path());
  }
  return base::Fd::open(path, O_RDWR | O_CREAT | O_APPEND, 0600);
}

}  // namespace

ConversationLog::ConversationLog(fs::path path, base::Deadline deadline)
    : path_(std::move(path)), deadline_(std::move(deadline)), file_(open_private(path_)) {}

std::string ConversationLog::read_from(off_t start, off_t end) const {
  std::string text(end - start, '\0');
  if (pread(file_.get(), text.data(), text.size(), start) != std::ssize(text)) base::throw_errno(path_.string());
  return text;
}

off_t ConversationLog::last_checkpoint(off_t size) const {
  const std::string mark = "\n" + std::string(k_checkpoint);
  for (off_t length = k_first_look_back, start = size; start > 0; length *= 4) {
    start = std::max<off_t>(0, size - length);
    const std::string text = read_from(start, size);
    for (auto at = text.rfind(mark); at != std::string::npos;
         at = at == 0 ? std::string::npos : text.rfind(mark, at - 1)) {
      if (base::cut(std::string_view(text).substr(at + 1), "\n").first.ends_with(k_checkpoint_end))
        return start + static_cast<off_t>(at) + 1;
    }
  }
  return 0;
}

void ConversationLog::read(const std::function<void(std::string_view)>& take, const std::function<void()>& meanwhile) {
  while (flock(file_.get(), (meanwhile ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0) deadline_.sleep(k_lock_retry);
  const std::unique_ptr<base::Fd, void (*)(base::Fd*)> lock(&file_,
                                                            [](base::Fd* file) { flock(file->get(), LOCK_UN); });
  const off_t size = lseek(file_.get(), 0, SEEK_END);
  const std::string text = read_from(std::min(size, offset_ ? *offset_ : last_checkpoint(size)), size);
  offset_ = size;
  if (!text.empty()) ends_midline_ = !text.ends_with('\n');
  for (const std::string_view line : base::lines(text)) {
    bytes_since_checkpoint_ = line.starts_with(k_checkpoint) ? 0 : bytes_since_checkpoint_ + line.size();
    take(line);
  }
  if (meanwhile) meanwhile();
}

void ConversationLog::append(const std::string& line) {
  const std::string text = (ends_midline_ ? "\n" : "") + line + "\n";
  try {
    base::write_all(file_.get(), text, path_.string());
  } catch (const base::Error&) {
    [[maybe_unused]] const int ignored = ftruncate(file_.get(), *offset_);
    throw;
  }
  ends_midline_ = false;
  *offset_ += std::ssize(text);
  bytes_since_checkpoint_ = line.starts_with(k_checkpoint) ? 0 : bytes_since_checkpoint_ + line.size();
}

bool ConversationLog::wants_checkpoint() const { return bytes_since_checkpoint_ > k_checkpoint_interval; }

// A lock of another kind than that on the lines, so that harmless calls do not wait for a judge.
void ConversationLog::take_turn() {
  struct flock whole{.l_type = F_WRLCK, .l_whence = SEEK_SET};
  while (fcntl(file_.get(), F_OFD_SETLK, &whole) != 0) deadline_.sleep(k_lock_retry);
}

void ConversationLog::give_way() {
  struct flock whole{.l_type = F_UNLCK, .l_whence = SEEK_SET};
  fcntl(file_.get(), F_OFD_SETLK, &whole);
}

}  // namespace proofgate::app
