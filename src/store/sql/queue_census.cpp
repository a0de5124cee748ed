#include "store/sql/queue_census.hpp"

namespace proofgate::store {

QueueCensus::QueueCensus(Statements& statements, const std::string& place, const std::string& caller) {
  statements.query(R"(
SELECT count(*) FILTER (WHERE status = 'RUNNING'),
       count(*) FILTER (WHERE status = 'QUEUED'),
       count(*) FILTER (WHERE status = 'QUEUED' AND caller = ?2),
       count(DISTINCT caller) FILTER (WHERE status = 'QUEUED' AND caller <> ?2),
       coalesce(min(turn) FILTER (WHERE status = 'QUEUED'), max(turn), 0),
       coalesce(max(turn) FILTER (WHERE caller = ?2) + 1, 0)
FROM runs WHERE status IN ('QUEUED', 'RUNNING') AND place = ?1)",
                   {place, caller}, [&](const Row& row) {
                     running_ = row.integer(0);
                     waiting_ = row.integer(1);
                     own_waiting_ = row.integer(2);
                     other_callers_ = row.integer(3);
                     next_turn_ = std::max(row.integer(4), row.integer(5));
                   });
}

bool QueueCensus::has_room(std::size_t count, const Capacity& capacity) const {
  // A run that an idle worker is about to claim does not count as waiting, or a burst would be refused too early.
  const std::size_t idle_workers = capacity.active - std::min(capacity.active, running_);
  const std::size_t share = std::max<std::size_t>(capacity.waiting / (other_callers_ + 1), 1);
  return waiting_ + count <= capacity.waiting + idle_workers || own_waiting_ + count <= share;
}

}  // namespace proofgate::store
