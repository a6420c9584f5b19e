// The schedules of the synthesizable SpMV kernel, and what a user may say about the choice.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace texc::hls {

/// `Outer` pipelines the loop over rows, which has no effect: it is a request, never a choice.
enum class Schedule { Auto, Baseline, Outer, Pipelined, Unrolled, Split, Streaming };

/// "baseline", "pipelined" and so on.
const char *getKeyword(Schedule schedule);
std::optional<Schedule> parseSchedule(std::string_view keyword);

/// Whether the schedule has the parameter S.
bool hasSplit(Schedule schedule);

inline constexpr int maxSplit = 64;
inline constexpr int maxLatency = 1000;

/// In cycles. In a request, 0 stands for the usual latency of the element type.
struct Latencies {
  int add = 0;
  int multiply = 0;
  int load = 0;
};

/// Those of a Zynq-7020 at 100 MHz, with on-chip memory.
inline constexpr Latencies singleLatencies{5, 4, 1};
inline constexpr Latencies doubleLatencies{7, 7, 1};

struct Request {
  Schedule schedule = Schedule::Auto;
  /// S, or 0 to leave it to the model.
  int split = 0;
  /// The most adders that may sum a row, or 0 for any number.
  int maxAdders = 0;
  Latencies latencies = {};
};

enum class Interface { Memory, Axi };

struct Board {
  std::string part = "xc7z020clg400-1";
  /// The period, in nanoseconds.
  double clock = 10;
  Interface interface = Interface::Memory;
};

/// How many rows have each length.
using RowLengths = std::map<std::int64_t, std::int64_t>;

/// One schedule on one matrix.
struct Estimate {
  Schedule schedule = Schedule::Baseline;
  int split = 1;
  /// The initiation interval and the iteration latency of the loop over entries.
  std::int64_t interval = 0;
  std::int64_t depth = 0;
  std::int64_t cycles = 0;
  int adders = 1;
  bool isChosen = false;
};

} // namespace texc::hls
