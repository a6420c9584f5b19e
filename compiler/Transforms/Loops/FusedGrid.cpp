// The loops of a `kernel.fused` for a GPU. Threads share the elements of the result and the terms
// of its longest fold. Each takes any other on its own.
#include "compiler/Transforms/Loops/FusedSchedule.h"
#include "compiler/Transforms/Loops/FusedScope.h"
#include "compiler/Transforms/Loops/Kernels.h"

using namespace mlir;
using texc::algebra::getIndexNames;
using texc::kernel::FoldKind;
using texc::kernel::FoldOp;

namespace texc::loops {
namespace {

class FusedGrid {
public:
  FusedGrid(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis)
      : b(b), op(op), lists(getIndexLists(op)), type(op.getYielded().getType()) {
    for (auto [array, names] : llvm::zip_equal(op.getOperands(), lists))
      for (auto [dimension, name] : llvm::enumerate(names)) {
        extents.try_emplace(name, b.extent(array, dimension));
        estimates.try_emplace(name, analysis.getExtents(array)[dimension].estimate);
      }
  }

  void build() {
    const IndexNames all = op.getOutputs().empty() ? IndexNames() : lists.back();
    const IndexNames free = listLoops(all);
    const auto counts = llvm::map_to_vector(free, [&](StringRef name) { return extents.at(name); });
    FusedScope scope;
    for (auto [index, counter] : llvm::zip_equal(free, b.openGrid(free, counts)))
      scope.counters[index] = counter;
    if (FoldOp fold = findSharedFold()) {
      const IndexNames indices = listLoops(getIndexNames(fold.getIndices()));
      const Value total = share(fold, indices, free.empty() || readsAlong(indices.back()), scope);
      scope.scalars[fold] = total;
    }
    const Value value = compute(op.getYielded(), scope);
    if (op.getOutputs().empty())
      return b.yield(value);
    memref::StoreOp::create(b, value, op.getOutputs().front(), scope.getSubscripts(b, all));
  }

private:
  /// Those of `indices` that need a loop, the outermost first.
  IndexNames listLoops(const IndexNames &indices) const {
    IndexNames loops;
    llvm::copy_if(llvm::reverse(indices), std::back_inserter(loops),
                  [&](StringRef name) { return !isOneInteger(extents.at(name)); });
    return loops;
  }

  double count(const IndexNames &indices) const {
    double product = 1;
    for (const std::string &index : indices)
      product *= static_cast<double>(estimates.at(index));
    return product;
  }

  /// The longest of the folds that lie within no other.
  FoldOp findSharedFold() {
    FoldOp longest;
    double most = 0;
    SetVector<Value> values;
    values.insert(op.getYielded());
    for (size_t next = 0; next < values.size(); ++next) {
      Operation *source = values[next].getDefiningOp();
      if (!source || source->getBlock() != op.getBody())
        continue;
      auto fold = dyn_cast<FoldOp>(source);
      if (!fold) {
        values.insert_range(source->getOperands());
      } else if (const IndexNames indices = listLoops(getIndexNames(fold.getIndices()));
                 !indices.empty() && count(indices) > most) {
        longest = fold;
        most = count(indices);
      }
    }
    return longest;
  }

  /// Whether `index` is the fastest of the largest input that has it.
  bool readsAlong(const std::string &index) const {
    const auto size = [&](const IndexNames &names) {
      return llvm::is_contained(names, index) ? count(names) : 0;
    };
    return listLoops(*std::ranges::max_element(lists, {}, size)).back() == index;
  }

  Value share(FoldOp fold, ArrayRef<std::string> indices, bool isAlong, FusedScope scope) {
    if (indices.empty())
      return compute(fold.getTerm(), scope);
    const auto term = [&](Value counter) {
      scope.counters[indices.front()] = counter;
      return share(fold, indices.drop_front(), isAlong, scope);
    };
    return b.share(fold.getKind(), isAlong, indices.front(), extents.at(indices.front()), term);
  }

  Value compute(Value value, FusedScope &scope) {
    return scope.findOrMake(op, value, [&] { return computeAnew(value, scope); });
  }

  Value computeAnew(Value value, FusedScope &scope) {
    if (const auto element = dyn_cast<BlockArgument>(value))
      return b.load(op.getInputs()[element.getArgNumber()],
                    scope.getSubscripts(b, lists[element.getArgNumber()]));
    if (auto fold = value.getDefiningOp<FoldOp>())
      return reduceAlone(fold, scope);
    return b.recompute(value, [&](Value operand) { return compute(operand, scope); });
  }

  Value reduceAlone(FoldOp fold, FusedScope scope) {
    const FoldKind kind = fold.getKind();
    const Value total = b.startFold(kind, kind == FoldKind::Add ? b.getF64Type() : type);
    {
      const OpBuilder::InsertionGuard guard(b);
      for (const std::string &index : listLoops(getIndexNames(fold.getIndices())))
        scope.counters[index] = b.openRange(index, extents.at(index));
      b.combine(kind, compute(fold.getTerm(), scope), total);
    }
    return b.narrow(b.load(total), type);
  }

  NestBuilder &b;
  kernel::FusedOp op;
  const SmallVector<IndexNames, 4> lists;
  Type type;
  llvm::StringMap<Value> extents;
  llvm::StringMap<int64_t> estimates;
};

} // namespace

void buildGrid(NestBuilder &b, kernel::FusedOp op, const analysis::ExtentAnalysis &analysis) {
  FusedGrid(b, op, analysis).build();
}

} // namespace texc::loops
