#pragma once

#include "store/run_store.hpp"
#include "store/sql/connection.hpp"

namespace proofgate::store {

// One queue as a caller finds it, and the two rules that share it fairly.
//
// Runs start in the order of their turn, and within a turn in that of their arrival. A caller has one run in each turn,
// so a newcomer waits behind at most one run of each other caller, however many they have queued.
class QueueCensus {
 public:
  QueueCensus(Statements& statements, const std::string& place, const std::string& caller);

  bool has_room(std::size_t count, const Capacity& capacity) const;
  std::int64_t next_turn() const { return next_turn_; }

 private:
  std::size_t running_ = 0;
  std::size_t waiting_ = 0;
  std::size_t own_waiting_ = 0;
  std::size_t other_callers_ = 0;
  std::int64_t next_turn_ = 0;
};

}  // namespace proofgate::store
