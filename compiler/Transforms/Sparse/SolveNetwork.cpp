#include "compiler/Transforms/Sparse/SolveNetwork.h"

#include "dialects/Algebra/IndexMap.h"

using namespace mlir;

namespace texc::sparse {
namespace {

/// Takes one factor after another into a side, and keeps count of the indices that leave it.
class Growth {
public:
  Growth(const SolveNetwork &network, size_t matrix, int mode)
      : network(network), outside(network.extents.size()), isTaken(network.factors.size()),
        side{matrix, mode, {}, {network.factors[matrix].indices[mode]}, 1} {
    for (const SolveNetwork::Factor &factor : network.factors)
      for (const int index : factor.indices)
        ++outside[index];
    for (const int index : network.result)
      ++outside[index];
    isTaken[matrix] = true;
    for (const auto [position, factor] : llvm::enumerate(network.factors))
      if (!isTaken[position] && llvm::is_contained(factor.indices, side.indices.front()))
        take(position);
  }

  const SolveNetwork::Side &getSide() const { return side; }

  /// Takes the neighbour that leaves the fewest right-hand sides, if there is any neighbour.
  bool grow() {
    std::optional<std::pair<double, size_t>> best;
    for (const auto [position, factor] : llvm::enumerate(network.factors))
      if (!isTaken[position] && llvm::any_of(factor.indices, [&](int index) {
            return llvm::is_contained(side.indices, index);
          })) {
        const std::pair candidate(measure(getIndicesWith(factor)), position);
        best = std::min(best.value_or(candidate), candidate);
      }
    if (best)
      take(best->second);
    return best.has_value();
  }

private:
  Indices getIndicesWith(const SolveNetwork::Factor &factor) const {
    Indices indices;
    for (const int index : llvm::concat<const int>(side.indices, factor.indices))
      if (!llvm::is_contained(indices, index) &&
          outside[index] > llvm::count(factor.indices, index))
        indices.push_back(index);
    return indices;
  }

  double measure(const Indices &indices) const {
    double width = 1;
    for (const int index : llvm::drop_begin(indices))
      width *= static_cast<double>(network.extents[index].estimate);
    return width;
  }

  void take(size_t position) {
    side.indices = getIndicesWith(network.factors[position]);
    side.width = measure(side.indices);
    side.factors.push_back(position);
    isTaken[position] = true;
    for (const int index : network.factors[position].indices)
      --outside[index];
  }

  const SolveNetwork &network;
  /// By index, how often the result and the factors that are not in the side have it.
  SmallVector<int> outside;
  SmallVector<bool> isTaken;
  SolveNetwork::Side side;
};

} // namespace

int SolveNetwork::addIndex(Extent extent) {
  extents.push_back(extent);
  return static_cast<int>(extents.size()) - 1;
}

Indices SolveNetwork::addIndices(ArrayRef<Extent> more) {
  return llvm::map_to_vector<6>(more, [&](Extent extent) { return addIndex(extent); });
}

SmallVector<Extent> SolveNetwork::getExtents(const Indices &indices) const {
  return llvm::to_vector(llvm::map_range(indices, [&](int index) { return extents[index]; }));
}

SmallVector<SolveNetwork::Factor> SolveNetwork::open(Operation *product, const Indices &indices,
                                                     const analysis::ExtentAnalysis &analysis) {
  const algebra::IndexMap map = *algebra::getProductMap(product);
  SmallVector<int> numbers(map.countIndices(), -1);
  for (const auto [own, index] : llvm::zip_equal(map.results.front(), indices))
    numbers[own] = index;
  SmallVector<Factor> operands;
  for (const auto [operand, list] : llvm::zip_equal(product->getOperands(), map.operands)) {
    if (operand.getType().isIndex())
      continue;
    Factor &factor = operands.emplace_back(operand);
    for (const auto [own, extent] : llvm::zip_equal(list, analysis.getExtents(operand))) {
      if (numbers[own] < 0)
        numbers[own] = addIndex(extent);
      factor.indices.push_back(numbers[own]);
    }
  }
  return operands;
}

std::optional<SolveNetwork::Side> SolveNetwork::findSide(size_t matrix) const {
  constexpr size_t mostFactors = 48;
  const Indices &own = factors[matrix].indices;
  std::optional<Side> best;
  for (const int mode : {1, 0}) {
    if (own[0] == own[1] || llvm::is_contained(result, own[mode]))
      continue;
    Growth growth(*this, matrix, mode);
    do {
      const Side &side = growth.getSide();
      // With both indices in a side, as in a trace, all but a diagonal of the solution is wasted.
      const bool isWasteful = llvm::is_contained(side.indices, own[1 - mode]);
      if (!isWasteful && (!best || side.width < best->width))
        best = side;
    } while (growth.getSide().factors.size() < mostFactors && growth.grow());
  }
  return best;
}

} // namespace texc::sparse
