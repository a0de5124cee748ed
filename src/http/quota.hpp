#pragma once

#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace proofgate::http {

// Bounds how many of something are in use at once, in all and by one holder.
class Quota {
 public:
  // Gives its place back when it is destroyed, even after the quota. Null when there was no room.
  using Ticket = std::shared_ptr<void>;

  explicit Quota(std::size_t total, std::size_t each = std::numeric_limits<std::size_t>::max())
      : total_(total), each_(each) {}

  Ticket take(const std::string& holder = "");
  std::size_t taken() const;

 private:
  struct Counts {
    std::mutex mutex;
    std::size_t total = 0;
    std::map<std::string, std::size_t> by_holder;
  };

  std::size_t total_;
  std::size_t each_;
  std::shared_ptr<Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace proofgate::http
