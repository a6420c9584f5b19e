// Control groups, as the files that Linux shows for them.
#include "host/container.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include <unistd.h>

namespace texc::host {
namespace {

namespace fs = std::filesystem;

class Container : public testing::Test {
protected:
  void TearDown() override { fs::remove_all(folder_); }

  void write(const std::string &name, const std::string &line) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::app) << line << "\n";
  }

  /// Shows the group `root` of a hierarchy at `place`.
  void mount(const std::string &root, const std::string &place, const std::string &kind) const {
    write("mountinfo",
          "40 30 0:33 " + root + " " + (folder_ / place).string() + " rw shared:7 - " + kind);
  }

  void expectLimits(double processors, double bytes) const {
    const Limits found = readLimits(folder_);
    EXPECT_EQ(found.processors, processors);
    EXPECT_EQ(found.bytes, bytes);
  }

private:
  fs::path folder_ = fs::temp_directory_path() / ("texc-groups-" + std::to_string(getpid()));
};

TEST_F(Container, WithoutFilesHasNoLimits) { expectLimits(INFINITY, INFINITY); }

TEST_F(Container, SeesItsOwnGroupAsTheRoot) {
  mount("/", "groups", "cgroup2 cgroup2 rw,nsdelegate");
  write("cgroup", "0::/");
  write("groups/cpu.max", "150000 100000");
  write("groups/memory.max", "8589934592");
  expectLimits(1.5, 8589934592);
}

TEST_F(Container, TakesTheTightestOfItsAncestors) {
  mount("/", "all\\040groups", "cgroup2 none rw");
  write("cgroup", "0::/jobs/job:1/step");
  write("all groups/jobs/cpu.max", "200000 50000");
  write("all groups/jobs/memory.max", "7000");
  write("all groups/jobs/job:1/cpu.max", "800000 100000");
  write("all groups/jobs/job:1/memory.max", "5000");
  write("all groups/jobs/job:1/step/cpu.max", "max 100000");
  write("all groups/jobs/job:1/step/memory.max", "max");
  write("all groups/jobs/job:2/memory.max", "10");
  expectLimits(4, 5000);
}

TEST_F(Container, HasAGroupForEachControllerOfVersionOne) {
  mount("/box/a", "cpu", "cgroup cgroup rw,cpu,cpuacct");
  mount("/", "cpuset", "cgroup cgroup rw,cpuset");
  mount("/", "memory", "cgroup cgroup rw,memory");
  mount("/", "unified", "cgroup2 cgroup2 rw");
  write("cgroup", "5:cpuset:/c\n4:memory:/b\n3:cpu,cpuacct:/box/a/inner\n1:name=init:/c\n0::/");
  write("cpu/cpu.cfs_quota_us", "250000");
  write("cpu/cpu.cfs_period_us", "100000");
  write("cpu/inner/cpu.cfs_quota_us", "-1");
  write("cpu/inner/cpu.cfs_period_us", "100000");
  write("memory/memory.limit_in_bytes", "9223372036854771712");
  write("memory/b/memory.limit_in_bytes", "4096000");
  write("memory/c/memory.limit_in_bytes", "4096");
  expectLimits(2.5, 4096000);

  write("memory/b/memory.stat", "cache 12\nhierarchical_memory_limit 8192\ntotal_rss 7");
  expectLimits(2.5, 8192);
}

TEST_F(Container, IgnoresGroupsThatItIsNotIn) {
  mount("/box", "one", "cgroup cgroup rw,memory");
  mount("/", "two", "cgroup2 cgroup2 rw");
  write("cgroup", "4:memory:/boxes\n0::/../outside");
  write("one/memory.limit_in_bytes", "4096");
  write("two/memory.max", "4096");
  expectLimits(INFINITY, INFINITY);
}

TEST_F(Container, IgnoresWhatItCannotRead) {
  write("mountinfo", "1 - cgroup2\n1 2 3 4 5\\ 6 - cgroup2 none rw");
  mount("/", "groups", "cgroup2 cgroup2 rw");
  write("cgroup", "0::/a\nnonsense");
  write("groups/cpu.max", "100000");
  write("groups/memory.max", "");
  write("groups/a/cpu.max", "100000 0");
  write("groups/a/memory.max", "plenty");
  expectLimits(INFINITY, INFINITY);
}

} // namespace
} // namespace texc::host
