// What the files of an HLS project are printed from.
#pragma once

#include "compiler/Analysis/Spmv.h"
#include "compiler/Target/Hls/Emit.h"

namespace texc::hls {

/// One parameter of the top function.
struct Port {
  std::string variable;
  std::string description;
  /// `int`, `float` or `double`.
  std::string element;
  /// The number of elements, or 0 for a scalar.
  std::int64_t depth = 0;
  bool isWritten = false;
  /// What the test bench passes in; nothing if the port is only written.
  std::vector<double> contents = {};
};

/// The trip counts of the loop over entries, as it is written in the kernel.
struct Trips {
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::int64_t mean = 0;
};

struct Project {
  /// Of the top function, and the stem of the sources.
  std::string name;
  /// The comment that each source starts with.
  std::string banner;
  std::vector<std::string> equations;
  /// The last is the result.
  std::vector<Port> ports;
  /// What the top function passes to the runtime's kernel.
  std::vector<std::string> arguments;
  bool adds = false;
  Estimate schedule;
  Trips trips;
  Board board;
  /// For each element of the result, its value and the error that rounding can explain.
  std::vector<double> expected;
  std::vector<double> tolerances;
};

/// The top function's header and source.
void addKernel(const Project &project, ProjectFiles &files);
/// The test bench, its data, and the scripts that run it.
void addTestBench(const Project &project, ProjectFiles &files);

} // namespace texc::hls
