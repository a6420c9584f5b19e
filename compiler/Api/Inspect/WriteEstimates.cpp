#include "compiler/Analysis/Spmv.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace texc::api {
namespace {

/// Calls `visit(position, value)` for each argument of `function` that `values` has by name.
template <class Map, class Visit>
void forEachNamed(FunctionOpInterface function, const Map &values, Visit visit) {
  for (unsigned position = 0; position < function.getNumArguments(); ++position) {
    const auto name = function.getArgAttrOfType<StringAttr>(position, algebra::nameAttr);
    if (const auto found = values.find(name.str()); found != values.end())
      visit(position, found->second);
  }
}

hls::RowLengths measureRows(const SparseValue &matrix) {
  hls::RowLengths lengths;
  Index empty = matrix.extents().front();
  Index row = -1;
  Index length = 0;
  const auto endRow = [&] {
    if (length > 0) {
      ++lengths[std::exchange(length, 0)];
      --empty;
    }
  };
  matrix.forEach([&](std::span<const Index> subscripts, double) {
    if (std::exchange(row, subscripts[0]) != subscripts[0])
      endRow();
    ++length;
  });
  endRow();
  if (empty > 0)
    lengths[0] = empty;
  return lengths;
}

} // namespace

void writeSizes(Operation *op, const std::map<std::string, Index> &sizes) {
  auto function = cast<FunctionOpInterface>(op);
  forEachNamed(function, sizes, [&](unsigned position, Index size) {
    // An empty operand says nothing of what is worth planning for.
    if (size > 0 && function.getArgument(position).getType().isIndex())
      function.setArgAttr(position, algebra::estimateAttr, Builder(op).getI64IntegerAttr(size));
  });
}

void writeNonzeros(Operation *op, const Arguments &arguments) {
  auto function = cast<FunctionOpInterface>(op);
  Builder builder(op);
  forEachNamed(function, arguments.sparse, [&](unsigned position, const SparseValue &value) {
    function.setArgAttr(position, algebra::nonzerosAttr,
                        builder.getI64IntegerAttr(std::max<Index>(1, value.nonzeros())));
    // A matrix has few formats to choose from, and a higher order too many sets of modes to count.
    const size_t order = value.extents().size();
    if (order >= 3 && order <= 6 && value.nonzeros() > 0)
      function.setArgAttr(position, algebra::fibersAttr,
                          builder.getDenseI64ArrayAttr(value.countFibers()));
  });
}

void writeRowLengths(Operation *op, const Arguments &arguments) {
  auto function = cast<FunctionOpInterface>(op);
  forEachNamed(function, arguments.sparse, [&](unsigned position, const SparseValue &value) {
    if (value.extents().size() == 2)
      function.setArgAttr(position, analysis::rowLengthsAttr,
                          analysis::getRowLengthsAttr(op->getContext(), measureRows(value)));
  });
}

} // namespace texc::api
