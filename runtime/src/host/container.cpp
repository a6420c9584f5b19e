#include "host/container.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <sstream>
#include <vector>

namespace fs = std::filesystem;

namespace texc::host {
namespace {

using Words = std::vector<std::string>;

Words splitWords(std::istream &&text) { return {std::istream_iterator<std::string>(text), {}}; }

/// The word as a positive number, or else 0: "max" and -1 mean that there is no limit.
double numberAt(const Words &words, std::size_t position) {
  std::uint64_t number = 0;
  if (position < words.size())
    std::from_chars(words[position].data(), words[position].data() + words[position].size(),
                    number);
  return static_cast<double>(number);
}

void tighten(double &limit, double amount, double unit = 1) {
  if (amount > 0 && unit > 0)
    limit = std::min(limit, amount / unit);
}

void readGroup(const fs::path &folder, Limits &limits) {
  const auto read = [&](const char *name) { return splitWords(std::ifstream(folder / name)); };
  const Words quota = read("cpu.max");
  tighten(limits.processors, numberAt(quota, 0), numberAt(quota, 1));
  tighten(limits.bytes, numberAt(read("memory.max"), 0));

  // Version 1, which also tells the limit of ancestors that are hidden from a container.
  tighten(limits.processors, numberAt(read("cpu.cfs_quota_us"), 0),
          numberAt(read("cpu.cfs_period_us"), 0));
  tighten(limits.bytes, numberAt(read("memory.limit_in_bytes"), 0));
  const Words statistics = read("memory.stat");
  const auto label = std::ranges::find(statistics, "hierarchical_memory_limit");
  tighten(limits.bytes, numberAt(statistics, label - statistics.begin() + 1));
}

/// In the list of mounts, a space or a backslash is a backslash and three octal digits.
fs::path unescape(std::string text) {
  for (auto at = text.find('\\'); at < text.size() && at + 4 <= text.size();
       at = text.find('\\', at + 1)) {
    unsigned char code = 0;
    std::from_chars(&text[at + 1], &text[at + 4], code, 8);
    text.replace(at, 4, 1, static_cast<char>(code));
  }
  return text;
}

bool lists(const std::string &list, const std::string &item) {
  return ("," + list + ",").find("," + item + ",") != std::string::npos;
}

/// Reads a group and its ancestors, if the line of mountinfo is that of its hierarchy. Version 2
/// has one hierarchy, and no `controller`.
void readHierarchy(const Words &mount, const std::string &controller, const fs::path &group,
                   Limits &limits) {
  // ID PARENT DEVICE ROOT MOUNT-POINT OPTIONS [TAG...] - TYPE SOURCE CONTROLLERS
  const auto dash = std::ranges::find(mount, "-");
  if (dash - mount.begin() < 6 || mount.end() - dash < 3 ||
      (controller.empty() ? dash[1] != "cgroup2"
                          : dash[1] != "cgroup" || !lists(mount.back(), controller)))
    return;
  const fs::path below = group.lexically_relative(unescape(mount[3]));
  if (below.empty() || *below.begin() == "..")
    return;
  fs::path folder = unescape(mount[4]);
  readGroup(folder, limits);
  if (below != ".")
    for (const fs::path &name : below)
      readGroup(folder /= name, limits);
}

} // namespace

Limits readLimits(const fs::path &process) {
  std::vector<Words> mounts;
  std::ifstream mountList(process / "mountinfo");
  for (std::string line; std::getline(mountList, line);)
    if (line.find(" - cgroup") != std::string::npos)
      mounts.push_back(splitWords(std::istringstream(line)));

  Limits limits;
  std::ifstream groups(process / "cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);)
    for (const std::string controller : {"", "cpu", "memory"})
      if (lists(controllers, controller))
        for (const Words &mount : mounts)
          readHierarchy(mount, controller, group, limits);
  return limits;
}

const Limits &limits() {
  static const Limits own = readLimits("/proc/self");
  return own;
}

} // namespace texc::host
