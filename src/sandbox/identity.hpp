#pragma once

#include <sys/types.h>

#include "base/files.hpp"

namespace proofgate::sandbox {

// Who a job is on the host: ourselves, unless we are root. A user namespace alone would leave it root there.
struct Identity {
  uid_t user;
  gid_t group;
  bool dropped_from_root;
};

Identity job_identity();

// Makes the job the owner of the path and all below it. Links are not followed.
void give_to_job(const fs::path& path);

}  // namespace proofgate::sandbox
