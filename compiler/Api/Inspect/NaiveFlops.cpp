#include "compiler/Analysis/Extents.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Loop.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::api {
namespace {

class FlopCounter {
public:
  explicit FlopCounter(Operation *function) : extents(function) {}

  double count(Operation *op) const {
    return llvm::TypeSwitch<Operation *, double>(op)
        .Case([&](algebra::ProductOp op) { return countProduct(op); })
        .Case([&](algebra::EinsumOp op) { return countEinsum(op); })
        .Case([&](algebra::SumOp op) { return (op.getTerms().size() - 1) * elements(op); })
        .Case([&](algebra::ScaleOp op) { return isNegation(op) ? 0 : elements(op); })
        .Case<algebra::ElementwiseOp, algebra::MaximumOp>([&](auto op) { return elements(op); })
        .Case([&](algebra::LeadingVectorsOp op) {
          const double rows = extent(op, 0);
          return countSvd(rows, elements(op.getInput()) / std::max(rows, 1.0));
        })
        .Case([&](algebra::InverseOp op) { return elements(op) > 1 ? 2 * cube(op) : 1; })
        .Case([&](algebra::LogdetOp op) { return 2 * cube(op.getInput()) / 3; })
        .Case([&](algebra::PseudoinverseOp op) { return countPseudoinverse(op); })
        .Case([&](algebra::TraceOp op) { return extent(op.getInput(), 0); })
        .Case<algebra::NormOp, algebra::ColumnNormsOp>(
            [&](auto op) { return 2 * elements(op.getInput()); })
        .Case([&](algebra::FitOp op) {
          return op.getInputs().size() == 1 ? 2 * elements(op.getInputs().front()) : 0;
        })
        .Default(0.0);
  }

private:
  /// Dimensions that a value lacks have extent 1.
  double extent(Value value, size_t dimension) const {
    const auto shape = extents.getExtents(value);
    return dimension < shape.size() ? static_cast<double>(shape[dimension].estimate) : 1;
  }

  double elements(Value value) const {
    double count = 1;
    for (const analysis::Extent extent : extents.getExtents(value))
      count *= static_cast<double>(extent.estimate);
    return count;
  }

  double cube(Value square) const { return extent(square, 0) * elements(square); }

  /// The user wrote a subtraction, which the sum pays for.
  static bool isNegation(algebra::ScaleOp op) {
    APFloat factor(0.0);
    return matchPattern(op.getFactor(), m_ConstantFloat(&factor)) && factor.isExactlyValue(-1);
  }

  double countProduct(algebra::ProductOp op) const {
    double flops = 0;
    for (const Value factor : op.getFactors().drop_front())
      flops += 2 * extent(op.getFactors().front(), 0) * elements(factor);
    return flops;
  }

  /// A thin SVD: 6mn^2 + 20n^3 for m >= n.
  static double countSvd(double rows, double columns) {
    const double n = std::min(rows, columns);
    return (6 * n * rows * columns) + (20 * n * n * n);
  }

  /// An SVD and the product of its factors.
  double countPseudoinverse(algebra::PseudoinverseOp op) const {
    return countSvd(extent(op, 0), extent(op, 1)) +
           (2 * std::min(extent(op, 0), extent(op, 1)) * elements(op));
  }

  /// Pairwise from the left, summing over each index as soon as no later operand has it.
  double countEinsum(algebra::EinsumOp op) const {
    std::map<std::string, size_t> lastUse;
    for (size_t position = 0; position < op.getInputs().size(); ++position)
      for (const std::string &index : op.getInputNames(position))
        lastUse[index] = position;
    for (const std::string &index : op.getResultNames())
      lastUse[index] = op.getInputs().size();

    double flops = 0;
    std::map<std::string, double> live;
    for (size_t position = 0; position < op.getInputs().size(); ++position) {
      for (const auto [dimension, index] : llvm::enumerate(op.getInputNames(position)))
        live[index] = extent(op.getInputs()[position], dimension);
      double points = 1;
      for (const auto &[index, length] : live)
        points *= length;
      const bool sums =
          std::erase_if(live, [&](const auto &entry) { return lastUse[entry.first] == position; });
      flops += points * ((position > 0 ? 1 : 0) + (sums ? 1 : 0));
    }
    return flops;
  }

  analysis::ExtentAnalysis extents;
};

} // namespace

double countNaiveFlops(Operation *function) {
  const FlopCounter counter(function);
  double flops = 0;
  function->walk([&](Operation *op) { flops += algebra::getRepetitions(op) * counter.count(op); });
  return std::round(flops);
}

} // namespace texc::api
