#include "compiler/Analysis/Extents.h"
#include "compiler/Api/Inspect/Inspect.h"
#include "dialects/Algebra/Visit.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace texc::api {
namespace {

class FlopCounter {
public:
  explicit FlopCounter(Operation *function) : extents(function) {}

  double count(algebra::ScaleOp op) const { return isNegation(op) ? 0 : elements(op); }
  double count(algebra::SumOp op) const { return (op.getTerms().size() - 1) * elements(op); }
  double count(algebra::ElementwiseOp op) const { return elements(op); }
  double count(algebra::ProductOp op) const { return countProduct(op); }
  double count(algebra::EinsumOp op) const { return countEinsum(op); }
  double count(algebra::TraceOp op) const { return extent(op.getInput(), 0); }
  double count(algebra::NormOp op) const { return 2 * elements(op.getInput()); }
  double count(algebra::ColumnNormsOp op) const { return 2 * elements(op.getInput()); }
  double count(algebra::InverseOp op) const { return elements(op) > 1 ? 2 * cube(op) : 1; }
  double count(algebra::LogdetOp op) const { return 2 * cube(op.getInput()) / 3; }
  double count(algebra::DetOp op) const { return 2 * cube(op.getInput()) / 3; }
  double count(algebra::ExpmOp op) const { return 20 * cube(op); }
  double count(algebra::SqrtmOp op) const { return 28 * cube(op); }
  double count(algebra::ReduceOp op) const { return elements(op.getInput()); }
  double count(algebra::PseudoinverseOp op) const { return countPseudoinverse(op); }
  double count(algebra::CholOp op) const { return cube(op) / 3; }
  double count(algebra::EighOp op) const { return 9 * cube(op.getInput()); }

  double count(algebra::QrOp op) const {
    return (4 * extent(op.getR(), 0) * elements(op.getQ())) - (4 * cube(op.getR()) / 3);
  }

  double count(algebra::SvdOp op) const {
    return countSvd(extent(op.getInput(), 0), extent(op.getInput(), 1));
  }

  double count(algebra::LeadingVectorsOp op) const {
    const double rows = extent(op, 0);
    return countSvd(rows, elements(op.getInput()) / std::max(rows, 1.0));
  }

  double count(algebra::FitOp op) const {
    return op.getInputs().size() == 1 ? 2 * elements(op.getInputs().front()) : 0;
  }

  /// These only move elements, or share the factorization of a `logdet`.
  template <class Op>
    requires llvm::is_one_of<Op, algebra::AssumeOp, algebra::BandMatrixOp, algebra::BlocksOp,
                             algebra::DenseOp, algebra::DetSignOp, algebra::DiagonalMatrixOp,
                             algebra::DiagonalOp, algebra::IdentityOp, algebra::PatternOp,
                             algebra::PositionsOp, algebra::ReshapeOp, algebra::SliceOp,
                             algebra::SparseOp, algebra::TransposeOp, algebra::TriangleOp,
                             algebra::UpdateOp, algebra::ZeroOp>::value
  double count(Op) const {
    return 0;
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
  function->walk([&](algebra::IndexedOpInterface op) {
    flops += algebra::getRepetitions(op) *
             algebra::visitOp<double>(op, [&](auto known) { return counter.count(known); });
  });
  return std::round(flops);
}

} // namespace texc::api
