#include "compiler/Planning/Kernels/Dense/Decompositions.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

static double thirdOfCube(double, double n, double) { return n * n * n / 3; }
static double householder(double m, double n, double) {
  return 2 * n * n * (std::max(m, n) - n / 3);
}

/// In the order of Decomposition. The counts for eig and svd are Golub and Van Loan's estimates.
static constexpr DecompositionInfo table[] = {
    {"chol", "L", "the matrix is positive definite", thirdOfCube, 0.7, 0.12},
    {"pivoted_chol", "LP", "the matrix is positive semidefinite, and may be singular", thirdOfCube,
     0.6, 0.12},
    {"lu", "LUP", "the matrix is not known to be definite",
     [](double, double n, double) { return 2 * n * n * n / 3; }, 0.6, 0.6},
    {"qr", "QRP", "QR avoids the normal equations", householder, 0.4, 2},
    {"stacked_qr", "QR", "QR avoids the normal equations",
     [](double m, double n, double bands) { return 2 * householder(m, n, bands); }, 0.4, 2},
    {"eig", "ZW", "the matrix is symmetric", [](double, double n, double) { return 9 * n * n * n; },
     0.4, 3},
    {"svd", "UDV", "singular values that are only rounding errors have to be dropped",
     [](double m, double n, double) { return n * n * (6 * m + 20 * n); }, 0.4, 15},
    {"chol", "L", "the matrix is banded and positive definite",
     [](double, double n, double bands) { return n * (bands + 1) * (bands + 1) / 4; }, 0.1, 0.2},
    {"lu", "FU", "the matrix is banded",
     [](double, double n, double bands) { return n * bands * bands; }, 0.1, 0.4},
    {"half", "H", "a symmetric matrix is a triangle plus its transpose",
     [](double, double n, double) { return n; }, 1},
    {"pinv", "D", "the matrix is diagonal", [](double, double n, double) { return n; }, 1},
};

const DecompositionInfo &describe(Decomposition decomposition) {
  return table[static_cast<unsigned>(decomposition)];
}

namespace {
struct Part {
  Shape shape;
  Facts facts;
};
} // namespace

static llvm::SmallVector<Part, 3> partsOf(Decomposition decomposition, Expr operand) {
  const Shape square{operand->shape.columns, operand->shape.columns};
  const Part lower{square, {.upper = 0, .fullColumnRank = true}};
  const Part unitLower{square, {.upper = 0, .unitDiagonal = true}};
  const Part upper{square, {.lower = 0, .fullColumnRank = true}};
  const Part anyLower{square, {.upper = 0}};
  const Part diagonal{square, {.lower = 0, .upper = 0}};
  const Part permutation{square, {.permutation = true}};
  const Part orthogonal{square, {.orthonormalColumns = true}};
  switch (decomposition) {
  case Decomposition::Cholesky:
    return {lower};
  case Decomposition::PivotedCholesky:
    return {anyLower, permutation};
  case Decomposition::Lu:
    return {unitLower, upper, permutation};
  case Decomposition::Qr:
    return {{operand->shape, {.orthonormalColumns = true}},
            upper,
            {{operand->shape.rows, operand->shape.rows}, {.permutation = true}}};
  case Decomposition::StackedQr:
    return {{operand->shape, {}}, upper};
  case Decomposition::Eigen:
    return {orthogonal, diagonal};
  case Decomposition::Svd:
    return {{operand->shape, {}}, diagonal, {square, {}}};
  case Decomposition::BandCholesky:
    return {{square, {.lower = operand->facts.lower, .upper = 0, .fullColumnRank = true}}};
  case Decomposition::BandLu:
    return {{square, {.lower = operand->facts.lower, .upper = operand->facts.upper}}, upper};
  case Decomposition::Halves:
    return {anyLower};
  case Decomposition::Reciprocals:
    return {diagonal};
  }
  return {};
}

Exprs factorize(Pool &pool, Decomposition decomposition, llvm::ArrayRef<Expr> operands) {
  const Expr whole = pool.intern({Kind::Factorization,
                                  operands.front()->shape,
                                  Exprs(operands),
                                  {static_cast<std::int64_t>(decomposition)}});
  Exprs factors;
  for (const Part &part : partsOf(decomposition, operands.front()))
    factors.push_back(pool.intern({.kind = Kind::Factor,
                                   .shape = part.shape,
                                   .operands = {whole},
                                   .parameters = {static_cast<std::int64_t>(factors.size())},
                                   .facts = part.facts}));
  return factors;
}

Decomposition decompositionOf(Expr factorization) {
  return static_cast<Decomposition>(factorization->parameters[0]);
}

double factorizationFlops(Expr factorization) {
  double rows = 0;
  for (const Expr operand : factorization->operands)
    rows += operand->rows();
  return describe(decompositionOf(factorization))
      .flops(rows, factorization->columns(), factorization->operand()->bands());
}

bool isFactor(Expr expr, Decomposition decomposition, unsigned part) {
  return expr->kind == Kind::Factor && expr->parameters[0] == part &&
         decompositionOf(expr->operand()) == decomposition;
}

} // namespace texc::la
