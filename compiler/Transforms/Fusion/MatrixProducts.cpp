// Always safe: each element is the same sum of products.
#include "compiler/Transforms/Fusion/MatrixProducts.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Fusion/IndexedKernel.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace mlir;
using namespace texc::kernel;

namespace texc::fusion {
namespace {

/// Whether the kernels that read `whole`, and what maps make of it, end in smaller results.
bool isOnlyReduced(Value whole, const analysis::ExtentAnalysis &extents, int depth = 0) {
  constexpr int deepest = 8;
  return depth < deepest && llvm::all_of(
                                whole.getUsers(),
                                [&](Operation *user) {
                                  return user->getNumResults() == 1 &&
                                         IndexedKernel::read(user, extents) &&
                                         (extents.estimateElements(user->getResult(0)) <
                                              extents.estimateElements(whole) ||
                                          isOnlyReduced(user->getResult(0), extents, depth + 1));
                                });
}

/// The kernels that know `gram`, or a function of it, by one triangle; none if another needs that.
SmallVector<Operation *> findHalvedKernels(SyrkOp gram, const analysis::ExtentAnalysis &extents) {
  SetVector<Operation *> kernels;
  kernels.insert(gram);
  for (size_t next = 0; next < kernels.size(); ++next) {
    if (!isa<SyrkOp, MapOp>(kernels[next]))
      continue;
    for (OpOperand &use : kernels[next]->getUses()) {
      Operation *user = use.getOwner();
      const bool suits =
          isa<MapOp>(user) ? getAccessedOperands(user).back().access.structure == Structure::Lower
          : isa<SymmetrizeOp>(user) ? isOnlyReduced(user->getResult(0), extents)
                                    : isa<SymvOp, SymmOp>(user) && use.getOperandNumber() == 1;
      if (!suits || getAccessedOperands(user)[use.getOperandNumber()].access.diagonal)
        return {};
      kernels.insert(user);
    }
  }
  const auto isOwn = [&](Value array) {
    return array.getDefiningOp<tensor::EmptyOp>() || kernels.contains(array.getDefiningOp());
  };
  const bool isClosed = llvm::all_of(kernels, [&](Operation *op) {
    const auto isPlain = [](const Operand &each) {
      return each.access == Access{} || each.access == Access{.structure = Structure::Lower};
    };
    return !isa<MapOp, SymmetrizeOp>(op) || (llvm::all_of(op->getOperands(), isOwn) &&
                                             llvm::all_of(getAccessedOperands(op), isPlain));
  });
  return isClosed ? llvm::to_vector(kernels) : SmallVector<Operation *>();
}

/// The op that does for both triangles what `op` does for one. A map is changed in place.
Value widen(Operation *op) {
  OpBuilder builder(op);
  SmallVector<Operand> inputs = getAccessedOperands(op);
  const Operand output = inputs.pop_back_val();
  Step step = getStep(op);
  if (isa<SymmetrizeOp>(op))
    return output.value;
  if (isa<SyrkOp, MapOp>(op)) {
    step.flops *= 2;
    step.seconds *= 2;
  }
  if (auto map = dyn_cast<MapOp>(op)) {
    const Attribute whole = AccessAttr::get(op->getContext(), Access{});
    map.setAccessesAttr(builder.getArrayAttr(SmallVector<Attribute>(op->getNumOperands(), whole)));
    map.setStepAttr(StepAttr::get(op->getContext(), step));
    return map.getResult(0);
  }
  step.reason = "the symmetric matrix is too large to store, so both triangles are computed";
  if (isa<SyrkOp>(op))
    inputs.insert(inputs.begin() + 2, inputs[1].transposed());
  else
    inputs[1].access = {};
  if (isa<SymvOp>(op))
    return GemvOp::create(builder, op->getLoc(), inputs, output, step).getResult(0);
  return GemmOp::create(builder, op->getLoc(), inputs, output, step).getResult(0);
}

/// The product that gives `matrix`, if it is one of two matrices that nothing is added to.
std::optional<IndexedKernel> findProduct(Value matrix, const analysis::ExtentAnalysis &extents) {
  if (!isa_and_present<GemmOp, GettOp>(matrix.getDefiningOp()) || !matrix.hasOneUse())
    return std::nullopt;
  std::optional<IndexedKernel> product = IndexedKernel::read(matrix.getDefiningOp(), extents);
  const auto isMatrix = [](const IndexedOperand &array) {
    return array.indices.size() == 2 && !array.has(unitIndex);
  };
  if (!product || product->extents.size() != 3 || !llvm::all_of(product->getArrays(), isMatrix) ||
      !matchPattern(product->beta->get(), m_AnyZeroFloat()))
    return std::nullopt;
  const unsigned summed = product->getReduced().front();
  const auto sums = [&](const IndexedOperand &input) { return input.has(summed); };
  return llvm::all_of(product->inputs, sums) ? product : std::nullopt;
}

Value createTransposed(const IndexedKernel &product, const analysis::ExtentAnalysis &extents) {
  OpBuilder builder(product.op);
  const Location location = product.op->getLoc();
  const unsigned rows = product.output.indices[1];
  const unsigned columns = product.output.indices[0];
  const bool isInOrder = product.inputs[0].has(rows);
  const IndexedOperand &left = product.inputs[isInOrder ? 0 : 1];
  const IndexedOperand &right = product.inputs[isInOrder ? 1 : 0];
  const std::array inputs{Operand{product.alpha->get()},
                          Operand{left.get(), {.transposed = left.indices[0] != rows}},
                          Operand{right.get(), {.transposed = right.indices[1] != columns}},
                          Operand{product.beta->get()}};
  const Operand output{extents.createEmpty(builder, location,
                                           {product.extents[rows], product.extents[columns]},
                                           product.alpha->get().getType())};
  Step step = product.getStep();
  step.formula += ", transposed";
  step.reason = "the result is laid out as its reader's other operand is";
  step.runnersUp.clear();
  return GemmOp::create(builder, location, inputs, output, step).getResult(0);
}

} // namespace

void widenGramMatrices(Operation *function, const planning::Machine &machine) {
  // From this depth on, the second triangle takes longer than the memory traffic that it saves.
  constexpr double deepest = 256;
  SmallVector<SyrkOp> grams;
  function->walk([&](SyrkOp gram) { grams.push_back(gram); });
  if (grams.empty() || !machine.has(planning::Kernel::Gemm) || !machine.has(planning::Kernel::Gemv))
    return;
  const analysis::ExtentAnalysis extents(function);
  SmallVector<Operation *> halved;
  for (SyrkOp gram : grams) {
    const Value result = gram.getOutputs().front();
    const double elements = extents.estimateElements(result);
    const double bytes = elements * analysis::getScalarBytes(result.getType());
    if (gram.getNumResults() == 1 && 4 * bytes > static_cast<double>(machine.l3Bytes) &&
        extents.estimateElements(gram.getInputs()[1]) <= deepest * std::sqrt(elements) &&
        matchPattern(gram.getInputs().back(), m_AnyZeroFloat()))
      halved.append(findHalvedKernels(gram, extents));
  }
  for (Operation *op : halved)
    if (const Value whole = widen(op); whole != op->getResult(0)) {
      op->getResult(0).replaceAllUsesWith(whole);
      op->erase();
    }
}

void preferGemm(Operation *op) {
  auto gett = dyn_cast<GettOp>(op);
  if (!gett || gett.getBlocking() || !analysis::getMachine(op).has(planning::Kernel::Gemm))
    return;
  SmallVector<IndexedArray> arrays = getIndexedArrays(gett.getInputs(), gett.getInputIndices());
  arrays.append(getIndexedArrays(gett.getOutputs(), gett.getOutputIndices()));
  const auto isMatrix = [](const IndexedArray &array) { return array.indices.size() == 2; };
  if (arrays.size() != 3 || !llvm::all_of(arrays, isMatrix))
    return;
  const std::string rows = arrays[2].indices[0];
  const std::string columns = arrays[2].indices[1];
  if (!llvm::is_contained(arrays[0].indices, rows))
    std::swap(arrays[0], arrays[1]);
  const bool isLeftTurned = arrays[0].indices[0] != rows;
  const bool isRightTurned = arrays[1].indices[1] != columns;
  const std::string summed = arrays[0].indices[isLeftTurned ? 0 : 1];
  if (summed == rows || summed == columns || arrays[0].indices[isLeftTurned ? 1 : 0] != rows ||
      arrays[1].indices[isRightTurned ? 0 : 1] != columns ||
      arrays[1].indices[isRightTurned ? 1 : 0] != summed)
    return;
  const std::array inputs{
      Operand{gett.getAlpha()}, Operand{arrays[0].value, {.transposed = isLeftTurned}},
      Operand{arrays[1].value, {.transposed = isRightTurned}}, Operand{gett.getBeta()}};
  OpBuilder builder(op);
  Step step = getStep(op);
  step.runnersUp.clear();
  GemmOp::create(builder, op->getLoc(), inputs, Operand{arrays[2].value}, step);
  op->erase();
}

void alignProducts(Operation *function) {
  SmallVector<FusedOp> readers;
  function->walk([&](FusedOp op) { readers.push_back(op); });
  if (readers.empty())
    return;
  std::optional<analysis::ExtentAnalysis> extents(function);
  for (FusedOp reader : readers)
    for (OpOperand &use : reader.getInputsMutable()) {
      SmallVector<Attribute> lists(reader.getInputIndices().getValue());
      Attribute &own = lists[use.getOperandNumber()];
      const auto reversed =
          ArrayAttr::get(own.getContext(), llvm::to_vector(llvm::reverse(cast<ArrayAttr>(own))));
      const std::optional<IndexedKernel> product = findProduct(use.get(), *extents);
      if (!product || llvm::count(lists, own) > 1 || !llvm::is_contained(lists, reversed) ||
          llvm::is_contained(reader.getOutputIndices(), own))
        continue;
      use.set(createTransposed(*product, *extents));
      own = reversed;
      reader.setInputIndicesAttr(ArrayAttr::get(own.getContext(), lists));
      Operation *old = product->output.get().getDefiningOp();
      product->op->erase();
      if (isa_and_present<tensor::EmptyOp>(old) && old->use_empty())
        old->erase();
      extents.emplace(function);
    }
}

} // namespace texc::fusion
