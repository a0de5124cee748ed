#include "sandbox/cgroup.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/file.h>

#include "base/random.hpp"

namespace proofgate::sandbox {
namespace {

TEST(Cgroup, KeepsAGroupWhoseOwnerItCannotSeeWhileThatHoldsItsLock) {
  const auto own = Cgroup::create({});
  if (!own) GTEST_SKIP() << "this process may not make a cgroup";
  const fs::path folder = fs::read_symlink(own->join_files().front().path()).parent_path();
  EXPECT_NE(flock(base::Fd::open(folder, O_RDONLY).get(), LOCK_EX | LOCK_NB), 0);

  // No process has an id above 2^22.
  const fs::path foreign = folder.parent_path() / ("proofgate-5000000-" + base::random_uuid());
  fs::create_directory(foreign);
  {
    const base::Fd lock = base::Fd::open(foreign, O_RDONLY);
    ASSERT_EQ(flock(lock.get(), LOCK_SH), 0);
    Cgroup::create({});
    EXPECT_TRUE(exists(foreign));
  }
  Cgroup::create({});
  EXPECT_FALSE(exists(foreign));
}

}  // namespace
}  // namespace proofgate::sandbox
