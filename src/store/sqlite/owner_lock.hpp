#pragma once

#include <cstdint>

#include "base/fd.hpp"

namespace proofgate::store {

// Tells whether the owner of a run is alive. Each owner locks one byte of a shared file, at an offset that is its
// id, and the kernel drops the lock however the process ends. A process id could be reused, or be another container's.
class OwnerLock {
 public:
  explicit OwnerLock(const std::filesystem::path& file);

  std::int64_t id() const { return id_; }
  bool is_alive(std::int64_t owner) const;

 private:
  base::Fd file_;
  std::int64_t id_;
};

}  // namespace proofgate::store
