#pragma once

#include "app/service/service.hpp"

namespace proofgate::app {

// Cancels both runs of a reproducibility job. Throws as Service::cancel does.
inline void cancel_job(Service& service, const Caller& caller, const std::string& id) {
  const ReproductionJob job = service.archive(caller).job(id);
  // The second would start as soon as the first has ended.
  service.cancel(caller, job.candidate.id);
  service.cancel(caller, job.baseline.id);
}

}  // namespace proofgate::app
