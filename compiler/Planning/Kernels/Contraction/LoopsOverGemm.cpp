// The search spaces of the two strategies that call the BLAS: LoG, and TTGT, which is LoG on
// transposed copies.

#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "compiler/Planning/Kernels/Contraction/CostModel.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::planning {

using llvm::ArrayRef;

/// Splits `indices`, which are in the order of `first`, into the longest runs that are adjacent in
/// both tensors.
static std::vector<IndexList> fusibleRuns(ArrayRef<Index> indices, ArrayRef<Index> first,
                                          ArrayRef<Index> second) {
  const auto follows = [](ArrayRef<Index> tensor, Index before, Index after) {
    return llvm::find(tensor, before) + 1 == llvm::find(tensor, after);
  };
  std::vector<IndexList> runs;
  for (const Index index : indices) {
    if (runs.empty() || !follows(first, runs.back().back(), index) ||
        !follows(second, runs.back().back(), index))
      runs.emplace_back();
    runs.back().push_back(index);
  }
  return runs;
}

/// The BLAS takes a vector with any stride, but a matrix needs stride 1 in one direction.
static bool suitsBlas(ArrayRef<Index> tensor, ArrayRef<Index> rows, ArrayRef<Index> columns) {
  return rows.empty() || columns.empty() || tensor.front() == rows.front() ||
         tensor.front() == columns.front();
}

/// Adds `gemm` in each order of its loops that is worth costing.
static void addLoopOrders(const Contraction &product, LoopsOverGemm gemm, const Machine &machine,
                          std::vector<Candidate> &candidates) {
  const IndexRoles roles(product);
  const auto looped = [&](const IndexList &role) {
    return IndexList(llvm::reverse(without(role, joined({gemm.m, gemm.n, gemm.k}))));
  };
  const IndexList batch = looped(roles.batch);
  const IndexList m = looped(roles.m);
  const IndexList n = looped(roles.n);
  const auto add = [&](ArrayRef<Index> free, bool batched) {
    gemm.loops = joined({free, looped(roles.k)});
    gemm.batched = batched;
    candidates.push_back({gemm, loopsOverGemmSeconds(product, gemm, machine)});
  };
  // Whichever operand's indices are outermost, its slice stays in the cache.
  llvm::SmallVector<IndexList, 2> orders{joined({batch, n, m})};
  if (!m.empty() && !n.empty())
    orders.push_back(joined({batch, m, n}));
  std::vector<IndexList> batchedOrders;
  for (const IndexList &order : orders) {
    add(order, false);
    for (const Index outermost : order)
      if (const IndexList batched = joined({outermost, order});
          machine.choosesThreadedLoop() && !llvm::is_contained(batchedOrders, batched))
        add(batchedOrders.emplace_back(batched), true);
  }
}

std::vector<Candidate> enumerateLoopsOverGemm(const Contraction &product, const Machine &machine) {
  const IndexList &a = product.inputs[0];
  const IndexList &b = product.inputs[1];
  const IndexList &c = product.output;
  const IndexRoles roles(product);
  std::vector<IndexList> ms = fusibleRuns(roles.m, c, a);
  std::vector<IndexList> ns = fusibleRuns(roles.n, c, b);
  ms.emplace_back();
  ns.emplace_back();

  std::vector<Candidate> candidates;
  for (const IndexList &k : fusibleRuns(roles.k, a, b))
    for (const IndexList &m : ms)
      for (const IndexList &n : ns)
        if ((!m.empty() || !n.empty() || roles.batch == c) && suitsBlas(a, m, k) &&
            suitsBlas(b, k, n) && suitsBlas(c, m, n))
          addLoopOrders(product, {m, n, k, {}}, machine, candidates);
  return candidates;
}

/// The layouts in which `tensor` is a batch of matrices: its own if that will do, or else the two
/// with the batch indices last.
static llvm::SmallVector<IndexList, 2> matrixLayouts(const IndexList &tensor, const IndexList &rows,
                                                     const IndexList &columns,
                                                     const IndexList &batch) {
  const auto holds = [&](const IndexList &run) {
    return run.empty() || !std::ranges::search(tensor, run).empty();
  };
  if (holds(rows) && holds(columns) && suitsBlas(tensor, rows, columns))
    return {tensor};
  if (rows.empty() || columns.empty())
    return {joined({rows, columns, batch})};
  return {joined({rows, columns, batch}), joined({columns, rows, batch})};
}

static Candidate costTtgt(const Contraction &product, Ttgt ttgt, const Machine &machine) {
  Candidate candidate;
  const auto copy = [&](const IndexList &from, const IndexList &to, bool accumulates) {
    if (from == to)
      return;
    candidate.seconds += transpositionSeconds({product.extents, {from}, to, accumulates}, machine);
    candidate.workspace += product.volume(from);
  };
  copy(product.inputs[0], ttgt.a, false);
  copy(product.inputs[1], ttgt.b, false);
  copy(ttgt.c, product.output, product.accumulates);

  const Contraction flat{
      product.extents, {ttgt.a, ttgt.b}, ttgt.c, product.accumulates && ttgt.c == product.output};
  double seconds = loopsOverGemmSeconds(flat, ttgt.gemm, machine);
  if (LoopsOverGemm batched = ttgt.gemm; !batched.loops.empty() && machine.choosesThreadedLoop()) {
    batched.batched = true;
    if (const double shared = loopsOverGemmSeconds(flat, batched, machine); shared < seconds) {
      seconds = shared;
      ttgt.gemm = batched;
    }
  }
  candidate.seconds += seconds;
  candidate.method = std::move(ttgt);
  return candidate;
}

std::vector<Candidate> enumerateTtgt(const Contraction &product, const Machine &machine) {
  const IndexList &a = product.inputs[0];
  const IndexList &b = product.inputs[1];
  const IndexRoles roles(product);
  // Any order of a group but those of its two tensors would have both of them transposed.
  const auto orders = [](const IndexList &role, const IndexList &other) {
    llvm::SmallVector<IndexList, 2> result{role};
    if (common(other, role) != role)
      result.push_back(common(other, role));
    return result;
  };

  std::vector<Candidate> candidates;
  const IndexList loops(llvm::reverse(roles.batch));
  for (const IndexList &m : orders(roles.m, a))
    for (const IndexList &n : orders(roles.n, b))
      for (const IndexList &k : orders(roles.k, b))
        for (const IndexList &flatA : matrixLayouts(a, m, k, roles.batch))
          for (const IndexList &flatB : matrixLayouts(b, k, n, roles.batch))
            for (const IndexList &flatC : matrixLayouts(product.output, m, n, roles.batch))
              candidates.push_back(
                  costTtgt(product, {flatA, flatB, flatC, {m, n, k, loops}}, machine));
  return candidates;
}

} // namespace texc::planning
