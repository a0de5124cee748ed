// Plain files stand in for the hierarchy, since a machine that mounts version 1 cannot lend its controllers.
#include "sandbox/cgroup_parent.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include "base/child.hpp"
#include "base/text.hpp"
#include "support/files.hpp"

namespace proofgate::sandbox {
namespace {

class CgroupParent : public testing::Test {
 protected:
  CgroupParent() {
    for (const fs::path& group : {slice(), unit(), unit() / "supervisor"}) {
      base::write_file(group / "cgroup.procs", "");
      base::write_file(group / "cgroup.controllers", "cpu memory pids\n");
      base::write_file(group / "cgroup.subtree_control", group == slice() ? "memory pids\n" : "");
      base::write_file(group / "memory.max", "max\n");
      base::write_file(group / "cpu.max", "max 100000\n");
      base::write_file(group / "pids.max", "4915\n");
    }
  }

  fs::path slice() const { return mount_.path() / "system.slice"; }
  fs::path unit() const { return slice() / "proofgate.service"; }
  void share_unit_with(pid_t other) const {
    base::write_file(unit() / "cgroup.procs", fmt::format("{}\n{}\n", getpid(), other));
  }
  std::optional<fs::path> parent() const { return version2_parent(mount_.path(), unit(), {}); }

 private:
  test::TemporaryFolder mount_;
};

TEST_F(CgroupParent, AChildOfOursMovesAsideWithUs) {
  const pid_t process = fork();
  if (process == 0) _exit(pause());
  const base::Child child(process);
  share_unit_with(process);
  parent();
  EXPECT_EQ(base::read_file(unit() / "supervisor/cgroup.procs"), fmt::format("{}\n{}\n", getpid(), process));
  EXPECT_EQ(base::read_file(unit() / "cgroup.subtree_control"), "+memory +pids");

  base::write_file(unit() / "cgroup.subtree_control", "memory pids\n");
  EXPECT_EQ(parent(), unit());
}

TEST_F(CgroupParent, AStrangerStaysWhereItIs) {
  for (const pid_t stranger : {getppid(), 0}) {
    share_unit_with(stranger);
    EXPECT_EQ(parent(), slice());
    EXPECT_EQ(base::read_file(unit() / "supervisor/cgroup.procs"), "");
  }
}

TEST_F(CgroupParent, NoLimitOfOurGroupIsEscaped) {
  share_unit_with(getppid());
  for (const auto& [name, value] : {std::pair{"memory.max", "1073741824\n"},
                                    {"memory.high", "1073741824\n"},
                                    {"cpu.max", "50000 100000\n"},
                                    {"cpuset.cpus", "0-1\n"},
                                    {"io.max", "8:0 rbps=1048576 wbps=max riops=max wiops=max\n"},
                                    {"pids.max", "100\n"}}) {
    base::write_file(unit() / name, value);
    EXPECT_EQ(parent(), std::nullopt) << name;
    fs::remove(unit() / name);
    EXPECT_EQ(parent(), slice()) << name;
  }
}

}  // namespace
}  // namespace proofgate::sandbox
