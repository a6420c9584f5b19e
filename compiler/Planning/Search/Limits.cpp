#include "compiler/Planning/Search/Limits.h"

#include "compiler/Planning/Kernels/Sparse/CostModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// Follows the intermediates as a plan is carried out, from left to right.
class Footprint {
public:
  Footprint(const Plan &plan, Pool &pool) : plan(plan), pool(pool) {}

  double findPeak(ArrayRef<Expr> roots) {
    // The results have the caller's memory.
    for (const Expr root : roots)
      results.insert(locate(root));
    for (const Expr root : roots)
      compute(locate(root));
    return peak;
  }

private:
  struct Array {
    double elements;
    unsigned readsLeft;
  };

  /// The expression in whose array the value of `expr` lies, behind rewrites and permutations.
  Expr locate(Expr expr) const {
    const Plan::Entry entry = plan[expr];
    const bool isView =
        entry.alternative.method == Method::Rewrite ||
        (entry.expr->kind == Kind::Network && pool.networkOf(entry.expr).isPermutation());
    return isView ? locate(entry.alternative.operands.front()) : entry.expr;
  }

  void compute(Expr expr) {
    if (expr->kind == Kind::Operand || arrays.contains(expr))
      return;
    arrays[expr] = {0, plan[expr].uses};
    write(expr, expr);
  }

  /// Computes `expr` into the array of `destination`. The terms of a sum accumulate in its own.
  void write(Expr expr, Expr destination) {
    const Plan::Entry entry = plan[expr];
    Exprs inputs;
    for (const Expr input : plan.inputsOf(entry.alternative)) {
      const Expr stored = locate(input);
      if (entry.alternative.method == Method::Add && !stored->isScalar() && plan[input].uses == 1 &&
          plan[stored].uses == 1 && stored->kind != Kind::Operand) {
        write(stored, destination);
      } else {
        compute(stored);
        inputs.push_back(stored);
      }
    }
    if (double &elements = arrays[destination].elements;
        elements == 0 && !results.contains(destination) && !destination->isScalar()) {
      elements = destination->storedElements();
      live += elements;
    }
    peak = std::max(peak, live);
    for (const Expr input : inputs)
      if (const auto array = arrays.find(input);
          array != arrays.end() && --array->second.readsLeft == 0)
        live -= array->second.elements;
  }

  const Plan &plan;
  Pool &pool;
  llvm::DenseSet<Expr> results;
  llvm::DenseMap<Expr, Array> arrays;
  double live = 0;
  double peak = 0;
};

/// Visits the steps that `root` needs and that are not in `seen`.
void forEachStep(const Plan &plan, Expr root, llvm::DenseSet<Expr> &seen,
                 llvm::function_ref<void(const Plan::Entry &)> visit) {
  for (Exprs pending{root}; !pending.empty();)
    if (const Plan::Entry entry = plan[pending.pop_back_val()]; seen.insert(entry.expr).second) {
      visit(entry);
      pending.append(plan.inputsOf(entry.alternative));
    }
}

Iterations countIterations(const Plan &plan, Pool &pool, ArrayRef<Expr> roots,
                           const Guesses &guesses) {
  Iterations iterations;
  llvm::DenseSet<Expr> seen;
  for (const Expr root : roots)
    forEachStep(plan, root, seen, [&](const Plan::Entry &entry) {
      if (entry.alternative.flops == 0)
        return;
      llvm::SmallVector<Extent> loops = pool.modesOf(entry.expr->shape);
      if (entry.expr->kind == Kind::Network)
        loops.assign(ArrayRef(pool.networkOf(entry.expr).extents));
      else if (entry.alternative.method == Method::Multiply)
        loops.push_back(entry.alternative.operands.front()->shape.columns);
      iterations.add(loops, guesses);
    });
  return iterations;
}

} // namespace

std::unique_ptr<Plan> planWithinLimits(Pool &pool, ArrayRef<Expr> roots, Options options,
                                       const Guesses &guesses) {
  const planning::Machine &machine = options.machine;
  const double memory = machine.memoryLimit > 0
                            ? static_cast<double>(machine.memoryLimit) / machine.scalarBytes
                            : options.memory;
  std::unique_ptr<Plan> best;
  if (!options.isPlain) {
    best = std::make_unique<Plan>(pool, roots, options);
    if (machine.memoryLimit > 0 && Footprint(*best, pool).findPeak(roots) > memory)
      best.reset();
    else if (guesses.empty())
      return best;
  }
  options.isPlain = true;
  options.memory = memory;
  pool.stopSharingNetworks();
  auto plain = std::make_unique<Plan>(pool, roots, options);
  const bool isSafe = best && countIterations(*best, pool, roots, guesses)
                                  .isAtMostTwice(countIterations(*plain, pool, roots, guesses));
  return isSafe ? std::move(best) : std::move(plain);
}

/// The sparse products that the nests of `plan` read.
static llvm::SmallVector<Expr> findSparseIntermediates(const Plan &plan, Pool &pool,
                                                       ArrayRef<Expr> roots) {
  llvm::SetVector<Expr> found;
  llvm::DenseSet<Expr> seen;
  for (const Expr root : roots)
    forEachStep(plan, root, seen, [&](const Plan::Entry &entry) {
      for (const Expr operand : entry.alternative.operands)
        if (entry.alternative.method == Method::Nest && operand->kind == Kind::Network &&
            pool.sparsityOf(operand))
          found.insert(operand);
    });
  return found.takeVector();
}

NestPlan planNests(Pool &pool, ArrayRef<Expr> roots, Options options, double spareBytes) {
  const int scalarBytes = options.machine.scalarBytes;
  if (options.machine.memoryLimit > 0)
    options.sparseMemory = options.memory =
        static_cast<double>(options.machine.memoryLimit) / scalarBytes;
  options.minimisesTime = true;
  while (true) {
    auto plan = std::make_unique<Plan>(pool, roots, options);
    double all = 0;
    double shared = 0;
    double largest = 0;
    for (const Expr intermediate : findSparseIntermediates(*plan, pool, roots)) {
      const sparse::Product product = pool.measure(pool.networkOf(intermediate));
      const double bytes =
          sparseBytes(product, {product.result, *pool.sparsityOf(intermediate)}, scalarBytes);
      all += bytes;
      shared += (*plan)[intermediate].uses > 1 ? bytes : 0;
      if (pool.storageOf(intermediate) <= options.sparseMemory)
        largest = std::max(largest, pool.storageOf(intermediate));
    }
    if (largest == 0 ||
        (all <= options.memory * scalarBytes && shared <= std::max(spareBytes, 0.0)))
      return {std::move(plan), shared};
    options.sparseMemory = 0.9 * largest;
  }
}

double findWholeProduct(const Plan &plan, Pool &pool, Expr root, llvm::DenseSet<Expr> &seen) {
  double flops = 0;
  forEachStep(plan, root, seen, [&](const Plan::Entry &entry) {
    if (entry.expr->kind == Kind::Network && entry.alternative.method == Method::Direct &&
        entry.alternative.operands.size() > 2 && !pool.networkOf(entry.expr).isOnePass())
      flops = std::max(flops, entry.alternative.flops);
  });
  return flops;
}

} // namespace texc::la
