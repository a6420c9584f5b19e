// Keeps a plan within the memory limit, and safe against extents that are only guesses.
#pragma once

#include "compiler/Planning/Network/Iterations.h"
#include "compiler/Planning/Search/Plan.h"

#include "llvm/ADT/DenseSet.h"

#include <memory>

namespace texc::la {

/// The best plan, unless a plain one is asked for, its intermediates would not fit in the machine's
/// memory limit, or it could be far costlier at other values of the `guesses`. Each contraction
/// then takes its own best order within the limit, with no regard for sharing or common factors.
std::unique_ptr<Plan> planWithinLimits(Pool &pool, llvm::ArrayRef<Expr> roots, Options options,
                                       const Guesses &guesses);

/// The flops of the costliest product that computing `root` leaves whole, for want of memory for
/// any order of it; 0 if there is none. Products that `seen` has are passed over.
double findWholeProduct(const Plan &plan, Pool &pool, Expr root, llvm::DenseSet<Expr> &seen);

struct NestPlan {
  std::unique_ptr<Plan> plan;
  /// The memory of the sparse intermediates that several nests read.
  double sharedBytes = 0;
};

/// The fastest plan for `roots` that read sparse operands. Under a memory limit, the largest sparse
/// intermediates are given up until all fit, and the shared ones fit in `spareBytes`.
NestPlan planNests(Pool &pool, llvm::ArrayRef<Expr> roots, Options options, double spareBytes);

} // namespace texc::la
