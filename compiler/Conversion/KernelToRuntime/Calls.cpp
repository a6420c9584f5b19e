// Kernels as calls of the functions in texc/c/kernels.h and texc/c/sparse_kernels.h.
#include "compiler/Conversion/KernelToRuntime/Call.h"
#include "compiler/Conversion/KernelToRuntime/Lowering.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace texc::conversion {
namespace {

using algebra::IndexNames;
using kernel::Structure;

MemRefType typeOf(Value array) { return cast<MemRefType>(array.getType()); }

bool isSparse(Value value) { return isa<kernel::SparseType>(value.getType()); }

void addOperand(Call &call, StringRef pattern, const kernel::Operand &operand) {
  const kernel::Access &access = operand.access;
  if (pattern == ".") {
    call.addScalar(operand.value);
  } else if (pattern == "*") {
    call.addTensor(access.diagonal ? call.createView(operand, 1) : operand.value);
  } else if (pattern.starts_with("B:")) {
    // A vector is the one row of a diagonal matrix's storage.
    call.addView({operand.value, {.transposed = typeOf(operand.value).getRank() == 1}}, 2);
    for (const int64_t number : {access.lower, access.upper, int64_t{access.transposed}})
      call.addInteger(number);
  } else if (pattern.starts_with("T:")) {
    const bool isLower =
        access.structure == Structure::Lower || access.structure == Structure::UnitLower;
    call.addView(operand, 2);
    call.addInteger(isLower != access.transposed);
    call.addInteger(access.structure == Structure::UnitLower ||
                    access.structure == Structure::UnitUpper);
  } else {
    call.addView(operand, pattern.starts_with("P:") ? 1 : pattern.size());
  }
}

/// The indices of several tensors, by number: "0,1;1,2;0,2".
class IndexLists {
public:
  void add(const IndexNames &names) {
    IndexNames numbers;
    for (const std::string &name : names) {
      if (!llvm::is_contained(known, name))
        known.push_back(name);
      numbers.push_back(std::to_string(llvm::find(known, name) - known.begin()));
    }
    lists.push_back(llvm::join(numbers, ","));
  }

  std::string getText() const { return llvm::join(lists, ";"); }

private:
  IndexNames known;
  SmallVector<std::string> lists;
};

/// Appends the rank of an array, its address, its offset, its extents and its strides.
void describe(ImplicitLocOpBuilder &builder, Value array, SmallVector<Value> &words) {
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, array);
  words.append({arith::ConstantIndexOp::create(builder, typeOf(array).getRank()),
                memref::ExtractAlignedPointerAsIndexOp::create(builder, array),
                metadata.getOffset()});
  llvm::append_range(words, metadata.getSizes());
  llvm::append_range(words, metadata.getStrides());
}

} // namespace

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::CallInterface op) {
  Call call(builder);
  for (auto [pattern, operand] :
       llvm::zip_equal(kernel::getOperandPatterns(op), kernel::getAccessedOperands(op)))
    addOperand(call, pattern, operand);
  // These two take dependent columns for an error only if they have a subject.
  if (isa<kernel::PivotedQrOp, kernel::StackedQrOp>(op))
    call.addInteger(op.getSubject().has_value());
  const StringRef name = op->getName().stripDialect();
  const Type element = getElementTypeOrSelf(op->getOperand(0));
  return op->getNumResults() > 0 ? call.reduce(name, element)
                                 : call.run(name, element, op.getSubject().value_or(""));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::LeadingVectorsOp op) {
  Call call(builder);
  call.addTensor(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addView({op.getOutput()}, 2);
  return call.run("leading_vectors", getElementTypeOrSelf(op.getOutput()));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::ColumnNormsOp op) {
  Call call(builder);
  if (isSparse(op.getInput()))
    call.addWidthAndHandle(op.getInput());
  else
    call.addTensor(op.getInput());
  call.addInteger(static_cast<int64_t>(op.getMode()));
  call.addView({op.getOutput()}, 1);
  return call.run(isSparse(op.getInput()) ? "sparse_column_norms" : "column_norms",
                  getElementTypeOrSelf(op.getOutput()));
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::FitOp op) {
  Call call(builder);
  SmallVector<Value> words;
  SmallVector<Value> coefficients;
  IndexLists lists;
  for (auto [input, names] : llvm::zip_equal(op.getInputs(), op.getInputIndices())) {
    lists.add(algebra::getIndexNames(names));
    if (isSparse(input)) {
      call.addWidthAndHandle(input);
    } else if (isa<MemRefType>(input.getType())) {
      describe(builder, input, words);
    } else {
      words.push_back(arith::ConstantIndexOp::create(builder, 0));
      coefficients.push_back(input);
    }
  }
  call.addVector(builder.getIndexType(), words);
  call.addVector(op.getType(), coefficients);
  if (failed(call.addString(lists.getText())))
    return failure();
  call.addScalar(op.getNorm());
  call.addScalar(op.getSquare());
  return call.reduce(isSparse(op.getInputs().front()) ? "sparse_fit" : "fit", op.getType());
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, algebra::ShowOp op) {
  Call call(builder);
  if (failed(call.addString(op.getLabel())))
    return failure();
  call.addScalar(op.getValue());
  return call.run("show", op.getValue().getType());
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, const Contraction &contraction,
                            ArrayRef<int64_t> blocking) {
  Call call(builder);
  IndexLists lists;
  const auto add = [&](const kernel::IndexedArray &array) {
    lists.add(array.indices);
    call.addTensor(array.value);
  };
  call.addScalar(contraction.alpha);
  llvm::for_each(contraction.inputs, add);
  call.addScalar(contraction.beta);
  add(contraction.outputs.front());
  if (failed(call.addString(lists.getText())))
    return failure();
  if (contraction.inputs.size() == 1)
    return call.run("permute", contraction.alpha.getType());
  for (const size_t block : llvm::seq(3))
    call.addInteger(blocking.empty() ? 0 : blocking[block]);
  return call.run("gett", contraction.alpha.getType());
}

FailureOr<Value> createCall(ImplicitLocOpBuilder &builder, kernel::LoopGemmOp op) {
  Contraction contraction(op);
  IndexNames m = algebra::getIndexNames(op.getM());
  IndexNames n = algebra::getIndexNames(op.getN());
  const IndexNames k = algebra::getIndexNames(op.getK());
  // Column-major arrays have had their loops written out. Of the others, only those with the
  // identity layout are known to be contiguous, so that adjacent indices can be fused.
  const bool fuses = m.size() > 1 || n.size() > 1 || k.size() > 1;
  const bool contiguous = llvm::all_of(op->getOperandTypes(), [](Type type) {
    const auto array = dyn_cast<MemRefType>(type);
    return !array || array.getLayout().isIdentity();
  });
  if (!op.getLoops().empty() || (fuses && !contiguous))
    return createCall(builder, contraction);

  // A GEMV has its matrix on the left.
  if (m.empty()) {
    std::swap(m, n);
    std::swap(contraction.inputs[0], contraction.inputs[1]);
  }
  const size_t rank = n.empty() ? 1 : 2;
  Call call(builder);
  call.addScalar(contraction.alpha);
  call.addFused(contraction.inputs[0], {m, k});
  call.addFused(contraction.inputs[1], ArrayRef<IndexNames>({k, n}).take_front(rank));
  call.addScalar(contraction.beta);
  call.addFused(contraction.outputs[0], ArrayRef<IndexNames>({m, n}).take_front(rank));
  return call.run(rank == 1 ? "gemv" : "gemm", contraction.alpha.getType());
}

} // namespace texc::conversion
