#include "compiler/Transforms/Versions/Cost.h"

#include "compiler/Analysis/Extents.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;
using texc::analysis::Extent;

namespace texc::versions {
namespace {

using Extents = SmallVector<Extent>;

class Counter {
public:
  explicit Counter(func::FuncOp function)
      : function(function), analysis(function), sizes(getSizeArguments(function)) {}

  /// Adds a term that grows as the product of `extents`, and is `amount` at their estimates.
  void add(Polynomial &sum, const Extents &extents, double amount) const {
    Sizes exponents(sizes.size());
    for (const Extent &extent : extents)
      countFactors(extent, exponents);
    for (auto [size, exponent] : llvm::zip_equal(sizes, exponents))
      amount /= std::pow(std::max<double>(analysis.getSize(size).estimate, 1), exponent);
    sum.terms[exponents] += amount;
  }

  void addElements(Polynomial &sum, Value value) const {
    add(sum, analysis.getExtents(value), analysis.estimateElements(value));
  }

  void addStep(Polynomial &sum, kernel::KernelOpInterface op) const {
    const double flops = op.getStepAttr() ? op.getStepAttr().getValue().flops : 0;
    const Extents largest = getLargestOperand(op);
    Extents loops = flops > 0 ? getLoops(op).value_or(largest) : largest;
    for (Operation *inner = op; inner != function; inner = inner->getParentOp())
      if (algebra::RepeatOp loop = algebra::getLoopAround(inner->getBlock());
          loop && !getConstantIntValue(loop.getCount()))
        loops.push_back(analysis.getSize(loop.getCount()));
    add(sum, loops, algebra::getRepetitions(op) * (flops > 0 ? flops : volume(largest)));
  }

private:
  static double volume(const Extents &extents) {
    double product = 1;
    for (const Extent &extent : extents)
      product *= static_cast<double>(extent.estimate);
    return product;
  }

  /// A dynamic extent is a run-time size or a product of some. A sum counts as its larger term.
  void countFactors(const Extent &extent, Sizes &exponents) const {
    if (extent.isFixed())
      return;
    const auto *size =
        llvm::find_if(sizes, [&](Value each) { return analysis.getSize(each) == extent; });
    if (size != sizes.end()) {
      ++exponents[size - sizes.begin()];
      return;
    }
    for (Operation &op : function->getRegion(0).getOps())
      if ((analysis::isSizeArithmetic(&op) || isa<arith::DivSIOp, arith::MinSIOp>(op)) &&
          analysis.getSize(op.getResult(0)) == extent) {
        Extents operands;
        for (const Value operand : op.getOperands())
          if (!getConstantIntValue(operand))
            operands.push_back(analysis.getSize(operand));
        if (!isa<arith::MulIOp>(op) && !operands.empty())
          operands = {std::ranges::max(operands, {}, &Extent::estimate)};
        for (const Extent &operand : operands)
          if (operand.symbol < extent.symbol)
            countFactors(operand, exponents);
        return;
      }
  }

  Extents getLargestOperand(Operation *op) const {
    Extents largest;
    for (const Value operand : op->getOperands())
      if (Extents extents = analysis.getExtents(operand); volume(extents) >= volume(largest))
        largest = std::move(extents);
    return largest;
  }

  /// The extents of the matrix that a kernel sees in `operand`.
  Extents getPresented(const kernel::Operand &operand) const {
    Extents extents = analysis.getExtents(operand.value);
    extents.resize(2);
    if (operand.access.diagonal)
      extents = {extents[operand.access.structure == kernel::Structure::Band ? 1 : 0], {}};
    if (operand.access.transposed && operand.access.structure != kernel::Structure::Band)
      std::swap(extents[0], extents[1]);
    return extents;
  }

  /// A call has a loop for each letter of its signature, and two for the side of a square.
  std::optional<Extents> getLoops(kernel::CallInterface call) const {
    using namespace kernel;
    std::map<char, Extents> letters;
    for (auto [pattern, operand] :
         llvm::zip_equal(getOperandPatterns(call), getAccessedOperands(call))) {
      if (pattern == "*" || pattern.starts_with("B:"))
        return std::nullopt;
      const StringRef own = pattern.substr(pattern.find(':') + 1);
      for (auto [letter, extent] : llvm::zip(own, getPresented(operand)))
        if (llvm::isAlpha(letter) && letters[letter].size() < own.count(letter))
          letters[letter].assign(own.count(letter), extent);
    }
    // The two blocks of a stacked matrix add up, and the taller stands for both.
    if (isa<StackedQrOp>(call))
      letters.erase(volume(letters['m']) < volume(letters['k']) ? 'm' : 'k');
    Extents loops;
    for (const auto &[letter, extents] : letters)
      loops.append(extents);
    if (isa<CholeskyOp, PivotedCholeskyOp, LuOp, EigOp, DetOp, ExpmOp, SqrtmOp, TrtriOp, LauumOp>(
            call))
      loops.push_back(letters['n'].front());
    return loops;
  }

  template <class Contraction>
  Extents getIndices(Contraction op) const {
    std::map<std::string, Extent> indices;
    for (const auto &arrays : {kernel::getIndexedArrays(op.getInputs(), op.getInputIndices()),
                               kernel::getIndexedArrays(op.getOutputs(), op.getOutputIndices())})
      for (const auto &[value, names] : arrays)
        for (auto [name, extent] : llvm::zip_equal(names, analysis.getExtents(value)))
          indices[name] = extent;
    return Extents(llvm::make_second_range(indices));
  }

  /// The extents of a kernel's loops, unless it only passes over its largest operand.
  std::optional<Extents> getLoops(Operation *op) const {
    return llvm::TypeSwitch<Operation *, std::optional<Extents>>(op)
        .Case([&](kernel::CallInterface call) { return getLoops(call); })
        .Case<kernel::FusedOp, kernel::GettOp, kernel::LoopGemmOp, kernel::LoopsOp>(
            [&](auto contraction) { return getIndices(contraction); })
        .Case([&](kernel::MapOp map) -> std::optional<Extents> {
          const kernel::Operand output = kernel::getAccessedOperands(map).back();
          return output.access.diagonal ? getPresented(output) : analysis.getExtents(output.value);
        })
        .Default(std::nullopt);
  }

  func::FuncOp function;
  const analysis::ExtentAnalysis analysis;
  const SmallVector<BlockArgument> sizes;
};

/// Drops the terms that another outweighs at all but the smallest sizes.
void dropLowerOrders(Polynomial &sum) {
  constexpr double smallSize = 16;
  const auto all = sum.terms;
  std::erase_if(sum.terms, [&](const auto &term) {
    return term.second == 0 || llvm::any_of(all, [&](const auto &other) {
             return other.first != term.first && term.second <= smallSize * other.second &&
                    llvm::equal(term.first, other.first, std::less_equal());
           });
  });
}

} // namespace

SmallVector<BlockArgument> getSizeArguments(func::FuncOp function) {
  return llvm::filter_to_vector(function.getArguments(), [&](BlockArgument argument) {
    return argument.getType().isIndex() &&
           function.getArgAttr(argument.getArgNumber(), algebra::estimateAttr);
  });
}

double Polynomial::at(const Sizes &sizes) const {
  double total = 0;
  for (const auto &[exponents, coefficient] : terms) {
    double term = coefficient;
    for (auto [size, exponent] : llvm::zip_equal(sizes, exponents))
      term *= std::pow(size, exponent);
    total += term;
  }
  return total;
}

Polynomial estimateWork(func::FuncOp function) {
  const Counter counter(function);
  Polynomial work;
  kernel::walkUsualPath(function.getBody(), [&](Operation *op) {
    if (auto kernel = dyn_cast<kernel::KernelOpInterface>(op))
      counter.addStep(work, kernel);
  });
  dropLowerOrders(work);
  return work;
}

Polynomial countOperandElements(func::FuncOp function) {
  const Counter counter(function);
  Polynomial elements;
  for (const Value argument : function.getArguments())
    counter.addElements(elements, argument);
  return elements;
}

} // namespace texc::versions
