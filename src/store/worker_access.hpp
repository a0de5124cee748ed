#pragma once

#include "store/claim.hpp"
#include "store/fleet.hpp"

namespace proofgate::store {

// A claim that lapses unless its process keeps reaching the database.
class Lease : public Claim {
 public:
  using Claim::Claim;

  // Leaves the run to a replica, which checks and signs. Throws LostClaim.
  virtual void hand_in(const std::string& report) = 0;
};

// What a role may do in a database. With `more`, it could get at the tables.
enum class Rights { no_schema, none, worker, more };

// All that a worker's role can do with the database.
class WorkerAccess {
 public:
  virtual ~WorkerAccess() = default;

  // The next run of the shared queue, if any.
  virtual std::unique_ptr<Lease> claim() = 0;
  virtual std::unique_ptr<Subscription> subscribe(std::function<void()> on_queued) = 0;
  virtual Rights rights() = 0;
  virtual std::string role() = 0;
};

}  // namespace proofgate::store
