#include "compiler/Analysis/Machine.h"
#include "compiler/Planning/Kernels/Contraction/Reuse.h"
#include "compiler/Planning/Kernels/Sparse/Order.h"
#include "compiler/Transforms/Contraction/AlgebraBuilder.h"
#include "compiler/Transforms/Reuse/Passes.h"
#include "compiler/Transforms/Sparse/Terms.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <map>

using namespace mlir;
using texc::contraction::BlockProgram;
using texc::planning::TensorId;
using texc::planning::TensorProgram;

namespace texc::reuse {

#define GEN_PASS_DEF_SHAREPRODUCTSPASS
#include "compiler/Transforms/Reuse/Passes.h.inc"

namespace {

/// Costs are the seconds of the nests that the later passes would choose, and sizes are bytes.
class SparseModel : public planning::ReuseModel {
public:
  SparseModel(const BlockProgram &block, const sparse::SparsityAnalysis &analysis,
              const sparse::Setting &setting)
      : block(block), analysis(analysis), setting(setting) {}

  std::optional<size_t> findAnchor(const TensorProgram &program, const planning::Term &term,
                                   const planning::IndexList &result) override {
    const sparse::Product product = convert(program, term, result);
    const auto isSparse = [](const sparse::Factor &factor) { return factor.sparsity.has_value(); };
    const auto anchor = std::ranges::find_if(product.factors, isSparse);
    if (llvm::count_if(product.factors, isSparse) != 1 || anchor->indices.size() < 3 ||
        sparse::toSet(anchor->indices).count() < anchor->indices.size())
      return std::nullopt;
    return anchor - product.factors.begin();
  }

  Estimate estimate(const TensorProgram &program, TensorId tensor) override {
    const planning::Definition &definition = *program.tensors[tensor].definition;
    const sparse::Product product = convert(program, definition.terms.front(), definition.indices);
    const sparse::Forecast forecast = sparse::forecastProduct(product, setting);
    sparsities[tensor] = forecast.result;
    const sparse::Factor value{product.result, forecast.result};
    return {forecast.seconds, value.sparsity
                                  ? sparse::sparseBytes(product, value, setting.machine.scalarBytes)
                                  : product.storage(value) * setting.machine.scalarBytes};
  }

private:
  std::optional<sparse::Sparsity> getSparsity(const TensorProgram &program, TensorId tensor) {
    const std::optional<planning::Definition> &definition = program.tensors[tensor].definition;
    if (!definition)
      return analysis.getSparsity(block.getValue(tensor));
    if (!sparsities.contains(tensor)) {
      std::optional<sparse::Sparsity> sparsity;
      for (const planning::Term &term : definition->terms) {
        sparsity = convert(program, term, definition->indices).inferSparsity();
        if (!sparsity)
          break;
      }
      sparsities[tensor] = sparsity;
    }
    return sparsities[tensor];
  }

  sparse::Product convert(const TensorProgram &program, const planning::Term &term,
                          const planning::IndexList &result) {
    sparse::Product product;
    planning::IndexList known;
    const auto renumber = [&](const planning::IndexList &indices) {
      sparse::Indices numbers;
      for (const planning::Index index : indices) {
        numbers.push_back(static_cast<int>(llvm::find(known, index) - known.begin()));
        if (std::cmp_equal(numbers.back(), known.size())) {
          known.push_back(index);
          product.extents.push_back(program.extents[index]);
        }
      }
      return numbers;
    };
    for (const planning::Factor &factor : term.factors)
      product.factors.push_back({renumber(factor.indices), getSparsity(program, factor.tensor),
                                 static_cast<int>(factor.tensor)});
    product.result = renumber(result);
    return known.size() <= sparse::maxIndices ? product : sparse::Product();
  }

  const BlockProgram &block;
  const sparse::SparsityAnalysis &analysis;
  const sparse::Setting setting;
  std::map<TensorId, std::optional<sparse::Sparsity>> sparsities;
};

/// What the limit leaves for shared products. A sparse operand takes its own room, as much again to
/// be sorted, and two converted copies; a dense intermediate may have to be transposed.
double findSpareBytes(Block &body, const sparse::SparsityAnalysis &analysis, double limit,
                      int scalarBytes) {
  constexpr double copiesOfOperand = 4;
  auto function = body.getParent()->getParentOfType<func::FuncOp>();
  for (const Value argument : function.getArguments())
    if (const std::optional<sparse::Sparsity> sparsity = analysis.getSparsity(argument))
      limit -= copiesOfOperand * analysis.getBytes(argument, *sparsity);
  double largest = 0;
  for (const Value product : body.getOps<algebra::EinsumOp>())
    if (analysis.touchesSparse(product) && !analysis.isSparse(product))
      largest = std::max(largest, analysis.extents.estimateElements(product));
  return limit - (2 * largest * scalarBytes);
}

struct ShareProducts : impl::ShareProductsPassBase<ShareProducts> {
  using Base::Base;

  void runOnOperation() override {
    if (!sparse::hasSparseOperands(getOperation()))
      return;
    machine =
        analysis::getMachine(getOperation(), {.threads = threads, .memoryLimit = memoryLimit});
    takenBytes = 0;
    // Inner loops come first for the memory, since they gain the most from it.
    for (algebra::RepeatOp loop : algebra::findLoops(getOperation()))
      share(*loop.getBody());
    share(getOperation().front());
  }

  // Always safe: it only orders and shares products, as `BlockProgram` has flattened them.
  void share(Block &body) {
    BlockProgram block(body, contraction::NestedProducts::Flatten);
    if (block.program.results.empty())
      return;
    const sparse::SparsityAnalysis analysis(getOperation());
    const sparse::Setting setting = sparse::getSetting(block.getOriginal(0), machine);
    SparseModel model(block, analysis, setting);
    const std::vector<TensorId> shared =
        planning::shareProducts(block.program, model,
                                findSpareBytes(body, analysis, setting.spareBytes - takenBytes,
                                               setting.machine.scalarBytes));
    if (shared.empty())
      return;
    for (const TensorId tensor : shared)
      takenBytes += model.estimate(block.program, tensor).size;
    planning::removeCopies(block.program);
    contraction::writeAlgebra(block);
    for (const TensorId tensor : planning::neededTensors(block.program))
      if (auto einsum = block.getValue(tensor).getDefiningOp<algebra::EinsumOp>();
          einsum && einsum.getInputs().size() > 1 && !einsum->hasOneUse())
        einsum->setAttr(sparse::sharedAttr, UnitAttr::get(&getContext()));
  }

  planning::Machine machine;
  double takenBytes = 0;
};

} // namespace
} // namespace texc::reuse
