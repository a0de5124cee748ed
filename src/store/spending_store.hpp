#pragma once

#include <cstdint>
#include <string>

#include "base/time.hpp"

namespace proofgate::store {

// What the gate has let an agent spend, for the policy's daily cap. Amounts are millionths of the currency's unit.
class SpendingStore {
 public:
  virtual ~SpendingStore() = default;

  virtual std::int64_t total_since(const std::string& currency, base::Time since) = 0;
  // Records the amount unless it would take the total since `since` past `cap`. Adding up and recording are one step,
  // across processes too, and the record survives a power cut.
  virtual bool add_within(const std::string& currency, std::int64_t amount, base::Time since, std::int64_t cap) = 0;
  // Cancels the first record of that amount from `since` on, for a payment that was not made after all.
  virtual void take_back(const std::string& currency, std::int64_t amount, base::Time since) = 0;
};

}  // namespace proofgate::store
