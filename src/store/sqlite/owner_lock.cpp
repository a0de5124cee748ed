#include "store/sqlite/owner_lock.hpp"

#include <fcntl.h>

#include <random>

#include "base/error.hpp"

namespace proofgate::store {
namespace {

struct flock byte_at(std::int64_t offset) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

std::int64_t random_owner_id() {
  std::random_device device;
  return std::uniform_int_distribution<std::int64_t>(1, std::int64_t{1} << 62)(device);
}

}  // namespace

OwnerLock::OwnerLock(const std::filesystem::path& file)
    : file_(base::Fd::open(file, O_RDWR | O_CREAT, 0600)), id_(random_owner_id()) {
  auto lock = byte_at(id_);
  if (fcntl(file_.get(), F_OFD_SETLK, &lock) != 0) base::throw_errno("cannot lock " + file.string());
}

bool OwnerLock::is_alive(std::int64_t owner) const {
  auto lock = byte_at(owner);
  return owner == id_ || fcntl(file_.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

}  // namespace proofgate::store
