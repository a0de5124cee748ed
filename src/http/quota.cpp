#include "http/quota.hpp"

namespace proofgate::http {

Quota::Ticket Quota::take(const std::string& holder) {
  const std::scoped_lock lock(counts_->mutex);
  if (counts_->total >= total_) return nullptr;
  const auto entry = counts_->by_holder.try_emplace(holder).first;
  if (entry->second >= each_) return nullptr;
  ++counts_->total;
  ++entry->second;
  return {counts_.get(), [counts = counts_, entry](void*) {
            const std::scoped_lock again(counts->mutex);
            --counts->total;
            if (--entry->second == 0) counts->by_holder.erase(entry);
          }};
}

std::size_t Quota::taken() const {
  const std::scoped_lock lock(counts_->mutex);
  return counts_->total;
}

}  // namespace proofgate::http
