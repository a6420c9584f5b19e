#include "compiler/Planning/Kernels/Dense/Guards.h"

#include "compiler/Planning/Kernels/Dense/Decompositions.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

/// One column says little about a single row; four give its error within a small factor.
static constexpr Extent probeWidth{4};

/// In the order of Test.
static constexpr TestInfo table[] = {
    {planning::Kernel::ExpectClose, "is inverted accurately",
     "on a probe with a known solution, the cheap way may be only a little worse than the formula"},
    {planning::Kernel::ExpectConditioned, "is well conditioned",
     "the normal equations square the condition number, and may lose half the digits at most"},
    {planning::Kernel::ExpectFactor, "is reproduced by its factor",
     "what pivoted Cholesky drops must be negligible beside its own row and column"},
    {planning::Kernel::ExpectFullRank, "is far from singular",
     "an inverse stands for a pseudoinverse only if no singular value would be dropped"},
};

Test testOf(Expr test) { return static_cast<Test>(test->parameters[0]); }

const TestInfo &describe(Test test) { return table[static_cast<unsigned>(test)]; }

double testFlops(Expr test) {
  const Expr last = test->operands.end()[-2];
  const double n = test->operand()->rows();
  switch (testOf(test)) {
  case Test::Conditioned:
    return 3 * n * n;
  case Test::Factor:
    return 4 * n * n;
  case Test::Close:
  case Test::FullRank:
    return 8 * last->rows() * last->columns();
  }
  return 0;
}

static Expr makeTest(Pool &pool, Test test, const Exprs &operands, Expr subject) {
  return pool.intern({Kind::Test, {}, join(operands, subject), {static_cast<std::int64_t>(test)}});
}

static Expr probe(Pool &pool, Extent rows) {
  return pool.intern({Kind::Probe, {rows, probeWidth}});
}

/// `matrix` applied to the columns, as a value of its own: a test must not be simplified away.
static Expr apply(Pool &pool, Expr matrix, Expr columns) {
  return pool.group(pool.product({matrix, columns}));
}

/// With b = M y, the cheap way should turn b into `left*y`. The formula as written rounds the
/// elements of b, at the least, and so has errors like eps times `cheap*scramble(b)`. Measuring by
/// that lets ill-conditioned data pass where the formula would do no better.
Expr testInverse(Pool &pool, Expr left, Expr matrix, Expr cheap) {
  const Expr start = probe(pool, matrix->shape.rows);
  const Exprs terms = termsOf(matrix);
  // For a term inv(B), y = B p spares the factorization of B.
  const auto *inverse = llvm::find_if(terms, [&](Expr term) {
    const Expr body = pool.split(term).body;
    return body->kind == Kind::Inverse && !body->facts.isTriangular();
  });
  const Expr solution =
      inverse == terms.end() ? start : apply(pool, pool.split(*inverse).body->operand(), start);
  Exprs images;
  for (const Expr &term : terms)
    images.push_back(&term == inverse ? pool.scale(pool.split(term).coefficient, start)
                                      : pool.product({term, solution}));
  const Expr image = pool.group(pool.sum(images));
  const Expr scrambled = pool.intern({Kind::Scrambled, image->shape, {image}});
  return makeTest(pool, Test::Close,
                  {pool.product({cheap, image}), pool.product({left, solution}),
                   pool.product({cheap, scrambled})},
                  matrix);
}

/// Cholesky and LU are often far more accurate than the condition number allows, as for a
/// Laplacian, so nothing is granted for it.
Expr testInverseClosely(Pool &pool, Expr matrix, Expr cheap) {
  constexpr double allowance = 8;
  const Expr solution = probe(pool, matrix->shape.rows);
  return makeTest(pool, Test::Close,
                  {pool.product({cheap, apply(pool, matrix, solution)}), solution,
                   pool.scale(pool.constant(allowance), solution)},
                  matrix);
}

Expr testConditioning(Pool &pool, Expr matrix) {
  return makeTest(pool, Test::Conditioned, factorize(pool, Decomposition::Cholesky, matrix),
                  matrix);
}

Expr testPivotedCholesky(Pool &pool, Expr matrix) {
  return makeTest(pool, Test::Factor,
                  join(matrix, factorize(pool, Decomposition::PivotedCholesky, matrix)), matrix);
}

Expr testFullRank(Pool &pool, Expr matrix, double limit) {
  Exprs operands{pool.constant(limit)};
  for (const Expr factor : {matrix, pool.inverse(matrix)}) {
    operands.push_back(apply(pool, factor, probe(pool, matrix->shape.rows)));
    operands.push_back(apply(pool, pool.transpose(factor), operands.back()));
  }
  return makeTest(pool, Test::FullRank, operands, matrix);
}

} // namespace texc::la
