#include "solvers/direct.hpp"

#include "dense/pivots.hpp"
#include "memory.hpp"
#include "solvers/residuals.hpp"
#include "texc/host.hpp"

#include <fmt/core.h>

namespace texc::detail {
namespace {

using Method = Factorization::Method;

class DirectSolver final : public Solver {
public:
  explicit DirectSolver(ScaledMatrix matrix) : matrix_(std::move(matrix)) {}

  void takeOrdering(DirectSolver &previous) {
    if (previous.method_ == Method::Cholesky && matrix_.hasPatternOf(previous.matrix_))
      factors_ = std::move(previous.factors_);
  }

  /// False unless the matrix is clearly positive definite.
  bool tryCholesky(const char *subject) {
    if (!matrix_.isSymmetric() || !matrix_.hasPositiveDiagonal() ||
        (!factors_ && !analyze(Method::Cholesky, subject)) || !factor(0))
      return false;
    // As for a dense matrix, only a pivot that has lost much to cancellation deserves a closer
    // look.
    const double weak =
        matrix_.epsilon() > std::numeric_limits<double>::epsilon() ? 0x1p-4 : 0x1p-17;
    return factors_->smallestPivot() > weak || judgeFactors(matrix_, *factors_) == Verdict::Sound;
  }

  /// False if the matrix is singular. Scaling by the largest elements has many results, and a poor
  /// one leads to poor pivots.
  bool tryPivoting(const char *subject) {
    if (matrix_.isSymmetric())
      return pivot(Method::Ldl, subject);
    const bool succeeded = pivot(Method::Lu, subject);
    if (!matrix_.hasWideScales())
      return succeeded;
    constexpr double enough = 1e-13;
    const double error = succeeded ? measureBackwardError(matrix_, *factors_) : INFINITY;
    return error <= enough ||
           (pivot(Method::MatchedLu, subject) &&
            measureBackwardError(matrix_, *factors_) < error) ||
           (succeeded && pivot(Method::Lu, subject));
  }

  Index order() const override { return matrix_.order(); }

  void solve(View<double, 2> columns, bool transposed) override {
    if (transposed)
      matrix_.scaleAsColumns(columns);
    else
      matrix_.scaleAsRows(columns);
    if (method_ == Method::Cholesky) {
      const BlasThreads threads(factors_->solveCost() * columns.extent(1));
      factors_->solve(columns, transposed);
    } else {
      solveAndRefine(matrix_, *factors_, columns, transposed);
    }
    if (transposed)
      matrix_.scaleAsRows(columns);
    else
      matrix_.scaleAsColumns(columns);
  }

  Determinant determinant() const override {
    return {determinant_.logarithm - matrix_.logdetOfScales(), determinant_.sign};
  }

private:
  /// Pivots are chosen for sparsity unless that does harm.
  bool pivot(Method method, const char *subject) {
    if (!analyze(method, subject))
      return false;
    constexpr double lenient = 0.1;
    if (factor(lenient) && judgeFactors(matrix_, *factors_) == Verdict::Sound)
      return true;
    // Blocks of two pivots allow no more than this.
    const double strict = matrix_.isSymmetric() ? 0.5 : 1;
    return factor(strict) && judgeFactors(matrix_, *factors_) != Verdict::Singular;
  }

  bool analyze(Method method, const char *subject) {
    method_ = method;
    factors_ = makeFactorization(method, subject);
    if (!factors_->analyze(matrix_.triplets()))
      return false;
    if (!fitsMemory(factors_->expectedBytes()))
      rejectSize(fmt::format("the factorization of {}", subject), factors_->expectedBytes());
    return true;
  }

  bool factor(double threshold) {
    const BlasThreads threads(factors_->factorCost());
    const bool succeeded = factors_->factor(matrix_.triplets(), threshold);
    determinant_ = factors_->determinant();
    return succeeded;
  }

  ScaledMatrix matrix_;
  Method method_ = Method::Cholesky;
  std::unique_ptr<Factorization> factors_;
  Determinant determinant_;
};

} // namespace

std::unique_ptr<Solver> makeDirectSolver(ScaledMatrix matrix, bool isDeclaredDefinite,
                                         std::unique_ptr<Solver> previous, const char *subject) {
  auto solver = std::make_unique<DirectSolver>(std::move(matrix));
  if (auto *direct = dynamic_cast<DirectSolver *>(previous.get()))
    solver->takeOrdering(*direct);
  previous.reset();
  if (solver->tryCholesky(subject))
    return solver;
  if (!solver->tryPivoting(subject))
    dense::fail(subject, dense::singular);
  if (isDeclaredDefinite)
    dense::fail(subject, dense::notPositiveDefinite);
  return solver;
}

} // namespace texc::detail
