#pragma once

#include "app/application.hpp"
#include "app/work/work_loop.hpp"

namespace proofgate::app {

// What a server does on a database that it shares: it checks and signs workers' reports, and takes back the runs whose
// lease has lapsed. Any replica can do so for any run.
class Replica {
 public:
  // Throws MissingKey.
  Replica(Application& application, EventLog& log);

  void start();
  // Throws MissingKey.
  signing::Signer signer();
  signing::KeyLookup published_keys();

 private:
  bool settle_next();

  Application& application_;
  store::Fleet& fleet_;
  EventLog& log_;
  WorkLoop settling_;
  std::unique_ptr<store::Subscription> reports_;
};

}  // namespace proofgate::app
