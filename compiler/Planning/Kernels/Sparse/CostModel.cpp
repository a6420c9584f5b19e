#include "compiler/Planning/Kernels/Sparse/CostModel.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace texc::sparse {
namespace {

// Nanoseconds on one thread.
constexpr double perIteration = 0.4;
constexpr double perIndex = 0.15;
/// The end of a short loop is usually mispredicted.
constexpr double perLoop = 4;
constexpr double perResumedSearch = 2;
constexpr double perSearch = 8;
constexpr double perVector = 0.3;
constexpr double perLineFromL3 = 0.7;
constexpr double perLineFromMemory = 3;
constexpr double perAccumulatedTerm = 3;
constexpr double perAppendedEntry = 4;
constexpr double perSortedEntry = 40;
constexpr double perDecodedIndex = 0.5;
constexpr double perReorderedEntry = 800;

/// The share of cache misses that remains in blocks, and after a reordering.
constexpr double missesInBlocks = 0.9;
constexpr double missesReordered = 0.7;
constexpr double indexBytes = 4;

constexpr double cacheLineBytes = 64;
/// The number of calls that share the conversion of an input.
constexpr double expectedCalls = 100;
/// The visits to each row from which a transposed copy pays.
constexpr double visitsToPack = 1.5;

class Estimator {
public:
  Estimator(const Product &product, const Walk &walk, const Nest &nest, const Setting &setting)
      : product(product), walk(walk), nest(nest), setting(setting), machine(setting.machine),
        leading(walk.operands.front().layout) {}

  Cost run() {
    double entered = 1;
    double roots = 1;
    for (const Loop &loop : nest.loops) {
      const double iterations = entered * getFanOut(loop);
      nanoseconds += (entered * perLoop) + (iterations * getIterationCost(loop));
      entered =
          loop.probes.empty() ? iterations : std::min(iterations, product.matches(loop.known));
      for (const std::optional<Statement> &statement : {loop.hoisted, loop.statement})
        if (statement)
          addStatement(*statement, entered);
      if (&loop == &nest.loops.front())
        roots = product.size(getLevels(loop.factor, 1));
    }
    cost.seconds = 1e-9 * nanoseconds / std::clamp<double>(roots, 1, machine.threads);
    if (nest.output == Output::Shared && !isScheduled()) {
      const double result = product.size(toSet(product.result));
      movedElements += 2.0 * machine.threads * result;
      cost.privateBytes = (machine.threads - 1) * result * machine.scalarBytes;
    }
    for (const auto &[factor, layout] : walk.operands) {
      if (!layout.dense.empty())
        movedElements += product.storage(product.factors[factor]);
      addConversion(product.factors[factor], layout);
    }
    cost.seconds += machine.seconds(0, movedElements);
    return cost;
  }

private:
  /// Whether HiCOO's threads can take different rows of the result.
  bool isScheduled() const {
    return leading.format == Format::Hicoo &&
           (toSet(product.result) & nest.getSparseIndices()).any();
  }

  /// The indices of a factor's first `count` levels.
  IndexSet getLevels(int factor, int count) const {
    IndexSet indices;
    for (const int mode : llvm::ArrayRef(walk.getLayout(factor).sparse).take_front(count))
      indices.set(product.factors[factor].indices[mode]);
    return indices;
  }

  double getFanOut(const Loop &loop) const {
    const Factor &factor = product.factors[loop.factor];
    const auto nodes = [&](int levels) {
      const IndexSet indices = getLevels(loop.factor, levels);
      if (levels == 0 || (levels == 1 && walk.getLayout(loop.factor).isCompressed()))
        return product.size(indices);
      return product.distinct(factor, indices) * product.size(indices & ~factor.getSparseIndices());
    };
    return nodes(loop.levels.end) / std::max(nodes(loop.levels.first), 1.0);
  }

  double getIterationCost(const Loop &loop) const {
    const double index = perIndex + (leading.format == Format::Hicoo ? perDecodedIndex : 0);
    double time = perIteration + (index * (loop.levels.end - loop.levels.first));
    for (const Probe &probe : loop.probes)
      if (!probe.isDirect)
        time += probe.resumes ? perResumedSearch : perSearch;
    return time;
  }

  void addStatement(const Statement &statement, double runs) {
    for (const Statement &partial : statement.partials)
      addStatement(partial, runs);
    const double elements = product.size(toSet(statement.kept) | toSet(statement.summed));
    const double vectors = std::ceil(elements * machine.scalarBytes / machine.vectorBytes);
    const auto operands = static_cast<double>(statement.operands.size());
    cost.flops += runs * elements * countOperations(statement);
    nanoseconds += runs * vectors * operands * perVector;
    for (const Array operand : statement.operands)
      if (operand.kind == Array::Kind::Factor && !product.factors[operand.number].sparsity &&
          addAccess(product.factors[operand.number].indices, runs))
        cost.packedFactors.push_back(operand.number);
    if (statement.target.kind == Array::Kind::Result)
      addOutput(runs, product.size(toSet(statement.kept)));
  }

  /// For each element: the multiplications, and an addition unless the target is simply set.
  double countOperations(const Statement &statement) const {
    const bool isHoisted = llvm::any_of(nest.loops, [&](const Loop &loop) {
      return loop.hoisted && loop.hoisted->target == statement.target;
    });
    const bool isCopy =
        statement.operands.size() == 1 && statement.operands.front().kind == Array::Kind::Temporary;
    if (!statement.summed.empty())
      return std::min(2.0, static_cast<double>(statement.operands.size()));
    return static_cast<double>(statement.operands.size()) - (isHoisted || isCopy ? 1 : 0);
  }

  double getLineCost(double bytes) const {
    if (bytes <= static_cast<double>(machine.l3Bytes))
      return perLineFromL3;
    const bool isImproved =
        leading.ordering == Ordering::Lexi || leading.ordering == Ordering::BfsMcs;
    return perLineFromMemory * (isImproved ? missesReordered : 1) *
           (leading.format == Format::Hicoo ? missesInBlocks : 1);
  }

  /// Adds the cache misses of visiting rows of a dense array, and says whether to pack it.
  bool addAccess(const Indices &indices, double runs) {
    const IndexSet selecting = toSet(indices) & nest.getSparseIndices();
    const double rows = product.size(selecting);
    const double row = product.size(toSet(indices) & ~selecting);
    const double bytes = rows * row * machine.scalarBytes;
    const bool isStreamed = leading.format != Format::Hicoo &&
                            (selecting & ~getLevels(walk.operands.front().factor, 1)).none();
    if (isStreamed)
      movedElements += std::min(runs, rows) * row;
    else if (bytes > static_cast<double>(machine.l2Bytes))
      nanoseconds +=
          runs * std::ceil(row * machine.scalarBytes / cacheLineBytes) * getLineCost(bytes);

    const auto *fastest =
        llvm::find_if(indices, [&](int index) { return !product.extents[index].isOne(); });
    const bool packs = row > 1 && fastest != indices.end() && selecting[*fastest] &&
                       runs >= visitsToPack * rows && packedBytes + bytes <= setting.spareBytes;
    packedBytes += packs ? bytes : 0;
    movedElements += packs ? 2 * rows * row : 0;
    return packs;
  }

  void addOutput(double runs, double block) {
    switch (nest.output) {
    case Output::Owned:
    case Output::Shared:
      // An update both loads and stores.
      cost.packsResult = addAccess(product.result, runs);
      nanoseconds +=
          runs * perVector * std::ceil(block * machine.scalarBytes / machine.vectorBytes);
      return;
    case Output::Pattern:
      // A line is read before it is written.
      movedElements += 2 * runs * block;
      return;
    case Output::Rows:
      nanoseconds += runs * perAccumulatedTerm;
      return;
    case Output::Entries:
      const IndexSet before = nest.loops[nest.resultDepth].known & ~toSet(product.result);
      nanoseconds += runs * (before.none() ? perAppendedEntry : perSortedEntry);
      movedElements += 3 * runs * block;
    }
  }

  void addConversion(const Factor &factor, const Layout &layout) {
    const Sparsity &sparsity = *factor.sparsity;
    if (sparsity.made == layout || llvm::is_contained(sparsity.cached, layout))
      return;
    // The entries are grouped anew, but their values stay where they are.
    if (sparsity.made && !layout.dense.empty() && sparsity.made->sparse == layout.sparse &&
        sparsity.made->dense == layout.dense) {
      cost.seconds += 1e-9 * perAppendedEntry * sparsity.entries;
      return;
    }
    const double uses = sparsity.made ? 1 : std::max(expectedCalls, setting.repetitions);
    // The blocks of a semi-sparse tensor are sorted by their entries, and then moved whole.
    const double moved = layout.dense.empty() ? 0 : machine.seconds(0, 3 * product.storage(factor));
    cost.seconds += (conversionSeconds(sparsity.entries) + moved) / uses;
    cost.convertedBytes += sparseBytes(product, factor, machine.scalarBytes);
    // The products along the other modes share a reordering.
    if (layout.ordering != Ordering::None &&
        std::ranges::count(sparsity.cached, layout.ordering, &Layout::ordering) == 0)
      cost.seconds +=
          1e-9 * perReorderedEntry * sparsity.entries / machine.threads /
          (sparsity.made ? 1 : setting.repetitions * static_cast<double>(layout.sparse.size()));
  }

  const Product &product;
  const Walk &walk;
  const Nest &nest;
  const Setting &setting;
  const planning::Machine &machine;
  const Layout &leading;
  Cost cost;
  double nanoseconds = 0;
  double movedElements = 0;
  double packedBytes = 0;
};

} // namespace

double conversionSeconds(double values) { return 1e-9 * perSortedEntry / 2 * values; }

double sparseBytes(const Product &product, const Factor &factor, int scalarBytes) {
  return (product.storage(factor) * scalarBytes) +
         (factor.sparsity->entries * indexBytes *
          static_cast<double>(factor.sparsity->modes.size()));
}

Cost estimate(const Product &product, const Walk &walk, const Nest &nest, const Setting &setting) {
  return Estimator(product, walk, nest, setting).run();
}

} // namespace texc::sparse
