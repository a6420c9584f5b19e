#include "compiler/Planning/Kernels/Hls/Latency.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace texc::hls {
namespace {

constexpr std::array keywords{"auto",     "baseline", "outer",    "pipelined",
                              "unrolled", "split",    "streaming"};

/// Leaving the last loop and signalling that the function is done.
constexpr int64_t callCycles = 1;
/// Selecting the sum of whichever exit an unrolled loop took.
constexpr int64_t exitCycles = 1;
/// The streaming kernel uses an offset this many steps after it asks for it.
constexpr int64_t prefetchSteps = 3;
/// Always listed, since it is the value that tutorials use.
constexpr int customarySplit = 3;

int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

bool isPowerOfTwo(int n) { return std::has_single_bit(static_cast<unsigned>(n)); }

int countAdders(Schedule schedule, int split) {
  return schedule == Schedule::Streaming ? std::countr_zero(static_cast<unsigned>(split)) + 1 : 1;
}

int64_t countSteps(const RowLengths &rows) {
  int64_t steps = 0;
  for (const auto &[length, count] : rows)
    steps += std::max<int64_t>(length, 1) * count;
  return steps;
}

/// The cycles of the inner loop on one row.
int64_t timeRow(const Estimate &loop, int64_t length, const Latencies &latencies) {
  if (length == 0)
    return 1;
  // The last iteration only drains, and leaves by one of the exits before its final addition.
  if (loop.schedule == Schedule::Unrolled)
    return (length / loop.split * loop.interval) + loop.depth - latencies.add + exitCycles;
  return ((divideUp(length, loop.split) - 1) * loop.interval) + loop.depth;
}

bool allows(const Request &request, const Estimate &estimate) {
  const Schedule wanted =
      request.schedule == Schedule::Outer ? Schedule::Baseline : request.schedule;
  return (wanted == Schedule::Auto || wanted == estimate.schedule) &&
         (request.split == 0 || request.split == estimate.split) &&
         (request.maxAdders == 0 || estimate.adders <= request.maxAdders);
}

} // namespace

const char *getKeyword(Schedule schedule) { return keywords.at(static_cast<size_t>(schedule)); }

std::optional<Schedule> parseSchedule(std::string_view keyword) {
  const auto *found = std::ranges::find(keywords, keyword);
  if (found == keywords.end())
    return std::nullopt;
  return static_cast<Schedule>(found - keywords.begin());
}

bool hasSplit(Schedule schedule) { return schedule >= Schedule::Unrolled; }

RowLengths spreadEvenly(int64_t rows, int64_t entries) {
  if (rows <= 0)
    return {};
  RowLengths lengths{{entries / rows, rows - (entries % rows)}};
  if (entries % rows != 0)
    lengths[(entries / rows) + 1] = entries % rows;
  return lengths;
}

Estimate estimate(Schedule schedule, int split, const Workload &work, const Latencies &latencies) {
  const auto [add, multiply, load] = latencies;
  // The column index, then the element of x that it names, then the product.
  const int64_t product = (2 * load) + multiply;
  const int64_t finish = (work.scales ? multiply : 0) + (work.adds ? add : 0);
  // Addressing and reading a row's offsets, and storing its result.
  const int64_t rowCycles = 1 + load + 1;
  Estimate loop{.schedule = schedule, .split = split, .adders = countAdders(schedule, split)};

  if (schedule == Schedule::Streaming) {
    // The running sum is loaded, added to and stored within S steps.
    loop.interval = std::max(divideUp(load + add + 1, split), divideUp(load + 1, prefetchSteps));
    loop.depth = product + (loop.adders * add) + finish;
    loop.cycles = callCycles + rowCycles + loop.depth +
                  (std::max<int64_t>(countSteps(work.rows) - 1, 0) * loop.interval);
    return loop;
  }

  loop.depth = product + (split * add);
  if (schedule == Schedule::Baseline)
    loop.interval = loop.depth;
  else if (schedule == Schedule::Split)
    loop.interval = std::max(add, split); // One adder and one multiplier serve all S entries.
  else
    loop.interval = split * add;
  loop.cycles = callCycles;
  for (const auto &[length, count] : work.rows)
    loop.cycles += count * (rowCycles + timeRow(loop, length, latencies) + finish);
  return loop;
}

std::optional<std::string> findFault(const Request &request) {
  const auto [schedule, split, maxAdders, latencies] = request;
  for (const int cycles : {latencies.add, latencies.multiply, latencies.load})
    if (cycles < 0 || cycles > maxLatency)
      return fmt::format("a latency must be from 1 to {} cycles, not {}", maxLatency, cycles);
  if (split != 0 && (split < 2 || split > maxSplit))
    return fmt::format("S must be from 2 to {}, not {}", maxSplit, split);
  if (split != 0 && schedule != Schedule::Auto && !hasSplit(schedule))
    return fmt::format("the schedule '{}' has no S to set; unrolled, split and streaming have",
                       getKeyword(schedule));
  if (schedule == Schedule::Streaming && split != 0 && !isPowerOfTwo(split))
    return fmt::format("the streaming schedule needs a power of two for S, not {}", split);
  if (const int needed = countAdders(schedule, std::max(split, 2));
      maxAdders != 0 && maxAdders < needed)
    return fmt::format("the schedule '{}' needs {} adders, but the limit is {}",
                       getKeyword(schedule), needed, maxAdders);
  return std::nullopt;
}

std::vector<Estimate> compareSchedules(const Workload &work, const Request &request) {
  std::vector<Estimate> all;
  for (const Schedule schedule : {Schedule::Baseline, Schedule::Pipelined})
    all.push_back(estimate(schedule, 1, work, request.latencies));
  for (const Schedule schedule : {Schedule::Unrolled, Schedule::Split, Schedule::Streaming})
    for (int split = 2; split <= maxSplit; ++split)
      if (schedule != Schedule::Streaming || isPowerOfTwo(split))
        all.push_back(estimate(schedule, split, work, request.latencies));

  const auto findFastest = [&](const auto &isEligible) {
    return std::ranges::min_element(all, {}, [&](const Estimate &candidate) {
      return std::pair(!isEligible(candidate), candidate.cycles);
    });
  };
  findFastest([&](const Estimate &other) { return allows(request, other); })->isChosen = true;

  std::vector<Estimate> listed;
  for (const Estimate &row : all) {
    const auto best =
        findFastest([&](const Estimate &other) { return other.schedule == row.schedule; });
    if (row.isChosen || &row == &*best || row.split == customarySplit || row.split == request.split)
      listed.push_back(row);
  }
  return listed;
}

} // namespace texc::hls
