// How many cycles each schedule takes, from row lengths and operator latencies.
#pragma once

#include "compiler/Planning/Kernels/Hls/Schedule.h"

#include <string>
#include <vector>

namespace texc::hls {

/// Rows that differ in length by at most one.
RowLengths spreadEvenly(std::int64_t rows, std::int64_t entries);

struct Workload {
  RowLengths rows;
  /// Whether a row's sum is multiplied, and added to, before it is stored.
  bool scales = false;
  bool adds = false;
};

Estimate estimate(Schedule schedule, int split, const Workload &work, const Latencies &latencies);

/// What is wrong with `request`, or nothing.
std::optional<std::string> findFault(const Request &request);

/// Every schedule at its best S and at those worth a comparison. The fastest that `request` allows
/// is marked as chosen; of equals, the simplest. `request` must have no fault, and
/// give every latency.
std::vector<Estimate> compareSchedules(const Workload &work, const Request &request);

} // namespace texc::hls
