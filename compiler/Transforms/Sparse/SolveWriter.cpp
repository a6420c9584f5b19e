#include "compiler/Transforms/Sparse/SolveWriter.h"

#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Transforms/Sparse/Operators.h"
#include "compiler/Transforms/Sparse/Subject.h"
#include "dialects/Algebra/NameIndex.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace texc::algebra;
using texc::kernel::SparseKind;

namespace texc::sparse {

static SparseKind getKind(const la::Facts &facts) {
  if (facts.isTriangular())
    return facts.upper == 0 ? SparseKind::Lower : SparseKind::Upper;
  if (facts.definite)
    return SparseKind::Definite;
  return facts.symmetric ? SparseKind::Symmetric : SparseKind::General;
}

/// Whether `op` only describes or permutes its operand. It may be null.
static bool restates(Operation *op) { return op && analysis::isView(op) && !isa<ScaleOp>(op); }

SolveWriter::SolveWriter(func::FuncOp function, const SparsityAnalysis &analysis)
    : analysis(analysis), properties(function), operators(findOperators(function, analysis)),
      numbers(function), builder(function.getLoc(), function.getContext()) {}

Value SolveWriter::write(Operation *op) {
  if (const Value known = written.lookup(op))
    return known;
  const OpBuilder::InsertionGuard restore(builder);
  const Location outer = builder.getLoc();
  builder.setInsertionPoint(op);
  builder.setLoc(analysis::dropName(op->getLoc()));
  element = getElementTypeOrSelf(op->getResult(0));
  Value value = compute(op);
  if (value.getLoc() == builder.getLoc())
    value.setLoc(op->getLoc());
  builder.setLoc(outer);
  return written[op] = value;
}

Value SolveWriter::compute(Operation *op) {
  const Type type = op->getResult(0).getType();
  const SmallVector<Extent> extents = analysis.extents.getExtents(op->getResult(0));
  if (isa<LogdetOp>(op))
    return create<kernel::SparseLogdetOp>(type, factor(op->getOperand(0)).value, nullptr);
  if (isa<DetSignOp>(op))
    return create<kernel::SparseDetSignOp>(type, factor(op->getOperand(0)).value, nullptr);
  if (auto inverse = dyn_cast<InverseOp>(op)) {
    formedInverses.push_back(inverse);
    const Value identity =
        create<IdentityOp>(type, analysis.extents.createSizes(builder, builder.getLoc(), extents));
    return solve(inverse.getInput(), /*transposed=*/false, identity, 0);
  }
  if (isa<SumOp>(op))
    return create<SumOp>(llvm::map_to_vector(op->getOperands(), [&](Value term) {
      return isOperator(term) ? write(term.getDefiningOp()) : term;
    }));
  Network network;
  network.result = network.addIndices(extents);
  for (const Network::Factor &operand : network.open(op, network.result, analysis.extents))
    multiply(network, operand);
  return evaluate(std::move(network));
}

SolveWriter::Factors SolveWriter::factor(Value matrix) {
  bool transposed = false;
  for (; restates(matrix.getDefiningOp()); matrix = matrix.getDefiningOp()->getOperand(0)) {
    const IndexMap map = *getProductMap(matrix.getDefiningOp());
    transposed ^= map.operands.front() != map.results.front();
  }
  const OpBuilder::InsertionGuard restore(builder);
  for (RepeatOp loop = getLoopAround(builder.getBlock());
       loop && loop.estimateCount() > 0 && loop.isDefinedOutsideOfLoop(matrix);
       loop = getLoopAround(loop->getBlock()))
    builder.setInsertionPoint(loop);
  const la::Facts facts = properties.getFacts(matrix);
  // What is known and said of the matrix is set afterwards, since it may differ between spellings.
  auto factors =
      create<kernel::SparseFactorOp>(kernel::SparseFactorsType::get(builder.getContext(), element),
                                     matrix, SparseKind::General, "", nullptr)
          .getDefiningOp<kernel::SparseFactorOp>();
  if (factors.getSubject().empty()) {
    factors.setKind(getKind(facts));
    factors.setSubject(spellSubject(matrix));
  }
  return {factors, transposed, facts.symmetric};
}

Value SolveWriter::solve(Value matrix, bool transposed, Value tensor, size_t mode) {
  const Factors factors = factor(matrix);
  if (mayBeSparse(tensor))
    tensor = create<DenseOp>(tensor.getType(), tensor);
  return create<kernel::SparseSolveOp>(TypeRange(tensor.getType()), factors.value,
                                       transposed != factors.areTransposed && !factors.isSymmetric,
                                       mode, tensor, nullptr);
}

/// An operator that is a product is replaced by its factors, and a transpose by its operand.
void SolveWriter::multiply(Network &network, const Network::Factor &factor) {
  Operation *op = factor.value.getDefiningOp();
  if (isOperator(factor.value) ? isProduct(op) : isa_and_present<TransposeOp>(op))
    for (const Network::Factor &operand : network.open(op, factor.indices, analysis.extents))
      multiply(network, operand);
  else
    network.factors.push_back(factor);
}

/// Always safe: it is an order of the product, with solves for inverses.
Value SolveWriter::evaluate(Network network) {
  while (const std::optional<Network::Side> side = chooseSide(network))
    apply(network, *side);
  for (Network::Factor &factor : network.factors)
    if (isOperator(factor.value))
      factor.value = write(factor.value.getDefiningOp());
  return createEinsum(network);
}

std::optional<SolveNetwork::Side> SolveWriter::chooseSide(const Network &network) const {
  const auto rank = [](const Network::Side &side) {
    return std::pair(side.width, side.factors.size());
  };
  std::optional<Network::Side> best;
  for (size_t position = network.factors.size(); position-- > 0;) {
    if (best && best->width <= 1 && best->factors.size() <= 1)
      break;
    if (isOperator(network.factors[position].value))
      if (const auto side = network.findSide(position);
          side && (!best || rank(*side) < rank(*best)))
        best = side;
  }
  return best;
}

/// A lone factor keeps its order of modes.
SolveNetwork::Factor SolveWriter::evaluateSide(const Network &network, const Network::Side &side) {
  Network part{.extents = network.extents, .result = side.indices};
  for (const auto [position, factor] : llvm::enumerate(network.factors))
    if (llvm::is_contained(side.factors, position))
      part.factors.push_back(factor);
  if (part.factors.size() == 1 && std::ranges::is_permutation(part.factors[0].indices, part.result))
    part.result = part.factors[0].indices;
  return {evaluate(part), part.result};
}

void SolveWriter::apply(Network &network, const Network::Side &side) {
  Network::Factor &matrix = network.factors[side.matrix];
  Network::Factor product = evaluateSide(network, side);
  const size_t summed = llvm::find(product.indices, side.indices.front()) - product.indices.begin();
  if (auto inverse = matrix.value.getDefiningOp<InverseOp>())
    product.value = solve(inverse.getInput(), side.mode == 0, product.value, summed);
  else
    product.value =
        applySum(matrix.value.getDefiningOp<SumOp>(), side.mode, product, network, summed);
  product.indices[summed] = matrix.indices[1 - side.mode];
  matrix = product;
  for (const size_t position : side.factors)
    network.factors[position].value = nullptr;
  llvm::erase_if(network.factors, [](const Network::Factor &factor) { return !factor.value; });
}

/// Sums the `mode` of `sum` with the mode `summed` of `input`, whose indices are those of
/// `network`.
///
/// Never: applying the terms before the first operator one by one. Close numbers among them are
/// subtracted exactly.
Value SolveWriter::applySum(SumOp sum, int mode, const Network::Factor &input,
                            const Network &network, size_t summed) {
  SmallVector<Value> terms = sum.getTerms();
  auto *firstOperator = llvm::find_if(terms, [&](Value term) { return isOperator(term); });
  if (firstOperator - terms.begin() > 1) {
    const Value plain = create<SumOp>(ArrayRef<Value>(terms.begin(), firstOperator));
    madeFromSparse.insert(plain);
    terms.insert(terms.erase(terms.begin(), firstOperator), plain);
  }
  for (Value &term : terms) {
    Network part{.extents = network.extents, .result = input.indices};
    part.result[summed] = part.addIndex(analysis.extents.getExtents(sum)[1 - mode]);
    Indices indices(2, input.indices[summed]);
    indices[1 - mode] = part.result[summed];
    multiply(part, {term, indices});
    part.factors.push_back(input);
    term = evaluate(std::move(part));
  }
  const Value total = create<SumOp>(terms);
  if (llvm::any_of(terms, [&](Value term) { return mayBeSparse(term); }))
    madeFromSparse.insert(total);
  return total;
}

Value SolveWriter::createEinsum(const Network &network) {
  if (network.factors.size() == 1 && network.factors.front().indices == network.result)
    return network.factors.front().value;
  // Indices are named in the order of their appearance, so that equal products look alike.
  Indices seen;
  const auto getNames = [&](const Indices &indices) {
    IndexNames names;
    for (const int index : indices) {
      if (!llvm::is_contained(seen, index))
        seen.push_back(index);
      names.push_back(nameIndex(llvm::find(seen, index) - seen.begin()));
    }
    return names;
  };
  SmallVector<Value> inputs;
  SmallVector<IndexNames, 4> names;
  for (const auto &[value, indices] : network.factors) {
    inputs.push_back(value);
    names.push_back(getNames(indices));
  }
  if (inputs.empty()) {
    inputs.push_back(create<arith::ConstantOp>(builder.getFloatAttr(element, 1)));
    names.emplace_back();
  }
  Indices broadcast = network.result;
  llvm::erase_if(broadcast, [&](int index) { return llvm::is_contained(seen, index); });
  const Type type =
      network.result.empty()
          ? element
          : analysis::ExtentAnalysis::getType(network.getExtents(network.result), element);
  const Value product = create<EinsumOp>(
      type, inputs, names, getNames(network.result),
      analysis.extents.createSizes(builder, builder.getLoc(), network.getExtents(broadcast)));
  if (llvm::any_of(inputs, [&](Value input) { return mayBeSparse(input); }))
    madeFromSparse.insert(product);
  return product;
}

} // namespace texc::sparse
