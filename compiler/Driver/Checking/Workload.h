// What a literal evaluation costs, and the sizes at which that is little.
#pragma once

#include "compiler/Api/Program.h"
#include "compiler/Driver/Support/Library.h"

#include <set>

namespace texc::driver {

using SizeValues = std::map<std::string, Index>;

struct Workload {
  /// The sizes that differ from the full ones.
  SizeValues reduced;
  /// Whether a fixed size is among them, so that the program must be compiled again.
  bool changesProgram = false;
  /// In operations of a matrix product, or their equivalent in time.
  double cost = 0;
};

/// A cost at which a few evaluations in high precision take seconds.
inline constexpr double bearableCost = 1e10;

/// The run-time sizes at which the sparse inputs can be stored whole, if their estimates are too
/// large. `settled` names the sizes that must stay.
SizeValues shrinkSparseInputs(const Signature &signature, const std::set<std::string> &settled,
                              const SizeValues &runTimeSizes);

/// `runTimeSizes` replace the program's estimates.
Workload measureWorkload(const Program &program, const SizeValues &runTimeSizes);

/// Shrinks the run-time sizes, all by one factor, until many evaluations are cheap. Fixed sizes
/// shrink too, but only if the cost is otherwise unbearable.
Workload reduceWorkload(const Workload &full, const Program &program,
                        const SizeValues &runTimeSizes, const std::set<std::string> &settled);

} // namespace texc::driver
