#pragma once

#include "app/application.hpp"
#include "app/work/work_loop.hpp"
#include "store/worker_access.hpp"

namespace proofgate::app {

// Works off a shared queue, with no key and with no right to the database's tables.
class Worker {
 public:
  // Throws when the database, the role or the sandbox will not do, so that no run is taken only to be spoilt.
  Worker(Application& application, std::size_t runs_at_once);

  // Starts no more runs, and returns when those in progress are handed in.
  void drain() { runs_.drain(); }
  EventLog& log() { return log_; }

 private:
  void check_rights();
  bool execute_next();

  const Application& application_;
  std::unique_ptr<store::WorkerAccess> database_;
  EventLog log_;
  WorkLoop runs_;
  WorkLoop housekeeping_;
  std::unique_ptr<store::Subscription> queue_;
};

}  // namespace proofgate::app
