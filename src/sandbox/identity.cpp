#include "sandbox/identity.hpp"

#include <unistd.h>

#include "base/error.hpp"

namespace proofgate::sandbox {

Identity job_identity() {
  // Debian and systemd both leave this id unused, and it exists in containers that map only 65,536 ids.
  constexpr unsigned k_unprivileged_id = 65530;
  if (geteuid() == 0) return {k_unprivileged_id, k_unprivileged_id, true};
  return {geteuid(), getegid(), false};
}

void give_to_job(const fs::path& path) {
  const Identity job = job_identity();
  if (!job.dropped_from_root) return;
  // Children first: once a folder is the job's, that user could swap what is in it.
  if (is_directory(symlink_status(path))) {
    for (const fs::path& child : base::list_folder(path)) give_to_job(child);
  }
  if (lchown(path.c_str(), job.user, job.group) != 0) base::throw_errno("cannot change the owner of " + path.string());
}

}  // namespace proofgate::sandbox
