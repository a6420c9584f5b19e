#include "compiler/Planning/Kernels/Sparse/Choice.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace texc::sparse {
namespace {

/// All orders are tried for lists up to these lengths. Beyond them, each item is tried first.
constexpr size_t exhaustiveModes = 5;
constexpr size_t exhaustiveOperands = 3;
/// An operand after the first that has more sparse modes is tried in one order only.
constexpr size_t exhaustiveLaterModes = 3;

std::vector<Modes> getOrders(Modes items, size_t exhaustive) {
  std::vector<Modes> orders;
  if (items.size() > exhaustive) {
    for (size_t first = 0; first < items.size(); ++first) {
      std::swap(items.front(), items[first]);
      orders.push_back(items);
    }
    return orders;
  }
  llvm::sort(items);
  do
    orders.push_back(items);
  while (std::next_permutation(items.begin(), items.end()));
  return orders;
}

Modes getDenseModes(const Factor &factor) {
  if (factor.sparsity->made)
    return factor.sparsity->made->dense;
  Modes dense;
  for (const int mode : llvm::seq(static_cast<int>(factor.indices.size())))
    if (!llvm::is_contained(factor.sparsity->modes, mode))
      dense.push_back(mode);
  return dense;
}

/// Gives each way of storing the same arrays one name.
Layout makeLayout(Format format, Modes sparse, const Modes &dense) {
  if (format == Format::Csr || format == Format::Csc)
    return Layout::compressed(sparse.front());
  if (format == Format::Coo || format == Format::ModeGeneric ||
      (format != Format::Csf && sparse.size() < 2))
    format = dense.empty() ? Format::Coo : Format::ModeGeneric;
  if (format == Format::Hicoo)
    llvm::sort(sparse);
  return {format, sparse, dense};
}

class Chooser {
public:
  Chooser(const Product &product, const Request &request, const Setting &setting)
      : product(product), request(request), setting(setting) {
    for (auto [number, factor] : llvm::enumerate(product.factors))
      if (const int self = static_cast<int>(number);
          factor.sparsity && getOriginal(product, self) == self)
        operands.push_back(self);
  }

  std::vector<Candidate> run() {
    for (const Modes &order : getOrders(operands, exhaustiveOperands))
      for (Layout layout : getLeadingLayouts(product.factors[order.front()]))
        for (const Ordering ordering : getOrderings(layout)) {
          layout.ordering = ordering;
          completeWalk({{{order.front(), layout}}}, order);
        }
    llvm::stable_sort(best,
                      [&](const Candidate &a, const Candidate &b) { return rank(a) < rank(b); });
    return std::move(best);
  }

private:
  /// CSR and CSC spend an offset on every row, which a hypersparse matrix cannot afford.
  Format getTreeFormat(const Factor &factor, const Modes &sparse) const {
    if (factor.indices.size() != 2 || sparse.size() != 2)
      return Format::Csf;
    const Sparsity &sparsity = *factor.sparsity;
    const auto rows = static_cast<double>(product.extents[factor.indices[sparse[0]]].estimate);
    const bool isHypersparse = rows > 16 * sparsity.entries && rows > 1e6;
    const bool hasOffsets = sparsity.declared == Layout::compressed(sparse[0]).format;
    return isHypersparse && !hasOffsets ? Format::Csf : Format::Csr;
  }

  /// Whether the entries may be met in any order.
  bool isOrderFree() const { return operands.size() == 1 && !request.isSparse; }

  bool isOrderingForced() const {
    const Factor &factor = product.factors[operands.front()];
    return isOrderFree() && request.ordering.value_or(Ordering::None) != Ordering::None &&
           factor.sparsity->modes.size() > 1 && getDenseModes(factor).empty();
  }

  llvm::SmallVector<Ordering> getOrderings(const Layout &layout) const {
    // A tree's diagonal is found by binary search, which needs the given order.
    const Indices &indices = product.factors[operands.front()].indices;
    const bool isSearched = layout.isTree() && toSet(indices).count() < indices.size();
    if (!isOrderFree() || !layout.canBeReordered() || isSearched || setting.machine.isGpu())
      return {Ordering::None};
    if (request.ordering)
      return {*request.ordering};
    return {Ordering::None, Ordering::Lexi};
  }

  bool canWalk(Format format, const Factor &factor) const {
    if (format != Format::Fcoo && format != Format::Hicoo)
      return true;
    return isOrderFree() && getDenseModes(factor).empty() &&
           (format == Format::Fcoo || !product.result.empty());
  }

  llvm::SmallVector<Format> getFormats(const Factor &factor, const Modes &sparse) const {
    const std::optional<Format> declared = factor.sparsity->declared;
    if (operands.size() == 1 && declared)
      return {canWalk(*declared, factor) ? *declared : Format::Coo};
    llvm::SmallVector<Format> formats{isOrderingForced() ? Format::Csf
                                                         : getTreeFormat(factor, sparse)};
    if (operands.size() == 1 && sparse.size() > 2)
      for (const Format format : {Format::ModeSpecific, Format::Fcoo, Format::Coo, Format::Hicoo})
        if (canWalk(format, factor) && (format != Format::ModeSpecific || !isOrderingForced()))
          formats.push_back(format);
    return formats;
  }

  /// A GPU sums runs of entries that share the indices of the result: the rows of CSR for a product
  /// of matrices, and otherwise the segments of F-COO.
  Layout getGpuLayout(const Factor &factor) const {
    const auto isKept = [&](int index) { return llvm::is_contained(product.result, index); };
    Modes modes = llvm::to_vector<6>(llvm::seq(static_cast<int>(factor.indices.size())));
    std::ranges::stable_partition(modes, [&](int mode) { return isKept(factor.indices[mode]); });
    const bool isMatrixProduct = modes.size() == 2 && llvm::count_if(factor.indices, isKept) == 1 &&
                                 product.factors.size() == 2 && product.result.size() <= 2;
    return makeLayout(isMatrixProduct ? Format::Csr : Format::Fcoo, modes, {});
  }

  /// A GPU looks up the entries of all but the first operand, and a sparse result takes its pattern
  /// from that one alone.
  bool suitsGpu(const Walk &walk) const {
    const IndexSet known = toSet(product.factors[walk.operands.front().factor].indices);
    return (!request.isSparse || operands.size() == 1) &&
           (product.getSparseIndices() & ~known).none();
  }

  std::vector<Layout> getLeadingLayouts(const Factor &factor) const {
    const Sparsity &sparsity = *factor.sparsity;
    if (setting.machine.isGpu() && isOrderFree() && getDenseModes(factor).empty())
      return {getGpuLayout(factor)};
    // The caller's own arrays are walked, without a copy.
    if (operands.size() == 1 && factor.indices.size() == 2 &&
        llvm::is_contained({Format::Csr, Format::Csc, Format::Coo}, sparsity.declared))
      return {getNaturalLayout(sparsity.declared, 2)};

    std::vector<Layout> layouts;
    if (sparsity.made && canWalk(sparsity.made->format, factor))
      layouts.push_back(*sparsity.made);
    Modes modes = sparsity.modes;
    const auto key = [&](int mode) {
      const int index = factor.indices[mode];
      return std::pair(!llvm::is_contained(product.result, index), product.extents[index].estimate);
    };
    llvm::stable_sort(modes, [&](int a, int b) { return key(a) < key(b); });
    std::vector<Modes> orders = getOrders(modes, exhaustiveModes);
    if (modes.size() > exhaustiveModes)
      for (const Layout &layout : sparsity.cached)
        orders.push_back(layout.sparse);
    for (const Modes &sparse : orders)
      for (const Format format : getFormats(factor, sparse))
        if (format != Format::Hicoo || &sparse == &orders.front())
          layouts.push_back(makeLayout(format, sparse, getDenseModes(factor)));
    return layouts;
  }

  /// The orders of a later operand's modes that start with the indices known by then. Any other
  /// would walk a level whole for each outer entry, which is ruinous if the counts of entries are
  /// too low. The first has the known indices as they are met, and then those of the result.
  std::vector<Modes> getConcordantOrders(const Factor &factor, const Walk &outer) const {
    Indices known;
    for (const auto &[number, layout] : outer.operands)
      for (const int mode : layout.sparse)
        known.push_back(product.factors[number].indices[mode]);
    const auto key = [&](int mode) {
      const int index = factor.indices[mode];
      return std::pair(llvm::find(known, index), !llvm::is_contained(product.result, index));
    };
    Modes first = factor.sparsity->modes;
    llvm::stable_sort(first, [&](int a, int b) { return key(a) < key(b); });
    std::vector<Modes> orders{first};
    if (first.size() > exhaustiveLaterModes || operands.size() > exhaustiveOperands)
      return orders;
    const auto isKnown = [&](int mode) { return llvm::is_contained(known, factor.indices[mode]); };
    for (const Modes &order : getOrders(first, exhaustiveLaterModes))
      if (order != first && std::ranges::is_partitioned(order, isKnown))
        orders.push_back(order);
    return orders;
  }

  /// Considers each way to store the rest of the operands in `order` as trees.
  void completeWalk(const Walk &outer, const Modes &order) {
    if (outer.operands.size() == order.size())
      return consider(outer);
    const int number = order[outer.operands.size()];
    const Factor &factor = product.factors[number];
    for (const Modes &sparse : getConcordantOrders(factor, outer)) {
      Walk walk = outer;
      walk.operands.push_back(
          {number, makeLayout(getTreeFormat(factor, sparse), sparse, getDenseModes(factor))});
      completeWalk(walk, order);
    }
  }

  /// What does not fit in memory comes after what does.
  std::pair<double, double> rank(const Candidate &candidate) const {
    const Cost &cost = candidate.cost;
    return {std::max(cost.convertedBytes + cost.privateBytes - setting.spareBytes, 0.0),
            cost.seconds};
  }

  void consider(const Walk &walk) {
    Candidate candidate{walk, buildNest(product, walk, request.isSparse), {}};
    candidate.cost = estimate(product, walk, candidate.nest, setting);
    if (request.isSparse && request.format && request.format != candidate.nest.resultLayout.format)
      candidate.cost.seconds +=
          conversionSeconds(product.storage({product.result, product.inferSparsity()}));
    // It stays on offer, so that the target can say what it lacks.
    constexpr double secondsIfRefused = 1e6;
    if (setting.machine.isGpu() && !suitsGpu(walk))
      candidate.cost.seconds += secondsIfRefused;

    const auto summarize = [](const Candidate &found) {
      const auto &[factor, layout] = found.walk.operands.front();
      return std::tuple(factor, layout.format, layout.sparse.front(), layout.ordering);
    };
    const auto rival = std::ranges::find(best, summarize(candidate), summarize);
    if (rival == best.end())
      best.push_back(std::move(candidate));
    else if (rank(candidate) < rank(*rival))
      *rival = std::move(candidate);
  }

  const Product &product;
  const Request &request;
  const Setting &setting;
  /// The distinct sparse factors.
  Modes operands;
  std::vector<Candidate> best;
};

} // namespace

std::vector<Candidate> rankCandidates(const Product &product, const Request &request,
                                      const Setting &setting) {
  return Chooser(product, request, setting).run();
}

Layout getNaturalLayout(std::optional<Format> format, size_t order) {
  if (format == Format::Csc)
    return Layout::compressed(1);
  return makeLayout(format.value_or(order == 2 ? Format::Csr : Format::Coo),
                    llvm::to_vector<6>(llvm::seq(static_cast<int>(order))), {});
}

Layout getDeliveredLayout(Format format, const Sparsity &result, size_t order) {
  const bool keepsModes =
      format == Format::Csf || format == Format::ModeGeneric || format == Format::ModeSpecific;
  return keepsModes && result.made ? makeLayout(format, result.made->sparse, result.made->dense)
                                   : getNaturalLayout(format, order);
}

} // namespace texc::sparse
