// Calls of the kernels that factorize, and where each leaves its factors.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Transforms/LinearAlgebra/Lowering.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using texc::kernel::Operand;
using texc::kernel::Structure;

namespace texc::la {
namespace {

/// Emits one factorization. Each function returns the parts in the order of Decomposition.
class Factorizer {
public:
  using Parts = SmallVector<Stored, 3>;

  Factorizer(Arrays &arrays, Expr matrix, kernel::Step step)
      : arrays(arrays), matrix(matrix), order(matrix->shape.columns), step(std::move(step)) {}

  Parts cholesky(const Stored &s) {
    return {triangle(call(Kernel::Cholesky, {s})[0], Structure::Lower)};
  }

  Parts pivotedCholesky(const Stored &s) {
    const ResultRange results = call(Kernel::PivotedCholesky, {s, rowNumbers(order)});
    return {triangle(results[0], Structure::Lower), {results[1], {}, Form::Permutation}};
  }

  Parts lu(const Stored &a) {
    const ResultRange results = call(Kernel::Lu, {a, rowNumbers(order)});
    return {triangle(results[0], Structure::UnitLower),
            triangle(results[0], Structure::Upper),
            {results[1], {}, Form::Permutation}};
  }

  Parts qr(const Stored &a) {
    const ResultRange results = call(Kernel::PivotedQr, {a, rowNumbers(matrix->shape.rows),
                                                         array(order), array({order, order})});
    return {{.value = results[0],
             .access = a.access,
             .form = Form::Reflectors,
             .auxiliary = results[2]},
            triangle(results[3], Structure::Upper),
            {results[1], {}, Form::Permutation}};
  }

  /// An error names `gram`, which is A' A + B' B: either part alone may lack full rank.
  Parts stackedQr(const Stored &a, const Stored &b, Expr gram) {
    Operation *op =
        arrays.call(Kernel::StackedQr, {a, b},
                    {array({matrix->shape.rows, order}), array({order, order})}, step, gram);
    return {{op->getResult(0)}, triangle(op->getResult(1), Structure::Upper)};
  }

  Parts eigen(const Stored &s) {
    const ResultRange results = call(Kernel::Eig, {s, array(order)});
    return {{results[0]}, {results[1], {}, Form::Diagonal}};
  }

  Parts svd(const Stored &a) {
    const ResultRange results = call(Kernel::Svd, {a, array(order), array({order, order})});
    const std::string name = StringRef(step.name).split(", ").second.split(',').first.str();
    Operation *inverted =
        arrays.call(Kernel::InvertSingularValues, {{results[0], a.access}}, {{results[1]}},
                    {.formula = name + " = the reciprocals of the singular values",
                     .name = name,
                     .flops = matrix->columns(),
                     .reason = "those that are only rounding errors count as zero"});
    return {{results[0], a.access}, {inverted->getResult(0), {}, Form::Diagonal}, {results[2]}};
  }

  Parts bandCholesky(const Stored &s) {
    Stored lower = widen(s, 0);
    lower.value = call(Kernel::BandCholesky, {lower})[0];
    return {lower};
  }

  Parts bandLu(const Stored &a) {
    Stored factors = widen(a, matrix->facts.lower + matrix->facts.upper);
    const ResultRange results = call(Kernel::BandLu, {factors, rowNumbers(order)});
    factors.value = results[0];
    factors.auxiliary = results[1];
    factors.form = Form::BandFactors;
    return {factors, factors};
  }

  Parts halves(const Stored &s) {
    Operation *op = arrays.call(Kernel::Halve, {s}, {array({order, order})}, step);
    return {triangle(op->getResult(0), Structure::Lower)};
  }

  Parts reciprocals(const Stored &d, ArrayRef<Operand> vectors) {
    const Stored vector =
        d.access.diagonal
            ? arrays.copy(matrix, d, {array(order).value, {}, Form::Diagonal, step.name})
            : d;
    return {vector.updated(
        arrays.call(vectors.empty() ? Kernel::InvertNonzeros : Kernel::InvertSingularValues,
                    vectors, {vector}, step))};
  }

private:
  static Stored triangle(Value value, Structure structure) {
    return {value, {.structure = structure}, Form::Triangle};
  }
  Operand array(ArrayRef<Extent> extents) { return {arrays.empty(extents)}; }
  Operand rowNumbers(Extent rows) { return {arrays.empty(rows, arrays.builder.getI32Type())}; }

  ResultRange call(Kernel kernel, ArrayRef<Operand> outputs) {
    return arrays.call(kernel, {}, outputs, step, matrix)->getResults();
  }

  /// A copy of `band` with another number of superdiagonals.
  Stored widen(const Stored &band, int64_t upper) {
    const std::string name = StringRef(step.name).split(',').first.str();
    const Stored result = arrays.allocateBand(matrix, matrix->facts.lower, upper, name);
    return result.updated(arrays.call(Kernel::BandAdd,
                                      {{arrays.constant(1)}, band, {arrays.constant(0)}}, {result},
                                      {.formula = name + " = " + band.name,
                                       .name = name,
                                       .reason = "the factors take the place of the bands"}));
  }

  Arrays &arrays;
  Expr matrix;
  Extent order;
  kernel::Step step;
};

/// The names of the arrays that a factorization writes, from those of its parts.
std::string arrayNames(Decomposition decomposition, ArrayRef<std::string> parts) {
  switch (decomposition) {
  case Decomposition::Lu:
    return "L" + parts[1] + ", " + parts[2];
  case Decomposition::Qr:
    return parts[0] + ", " + parts[2] + ", scales, " + parts[1];
  case Decomposition::BandLu:
    return parts[0] + ", swaps";
  default:
    return llvm::join(parts, ", ");
  }
}

} // namespace

Stored Lowering::applyMatrixFunction(const Entry &entry, const Hint &hint) {
  const Expr expr = entry.expr;
  const Stored matrix = get(expr->operand(), Form::Dense);
  const Stored result = arrays.allocate(expr, Form::Dense, hint.name, hint.transposed);
  const bool isRoot = expr->kind == Kind::Sqrtm;
  const kernel::Step step{
      .formula = result.name + " = " +
                 commentary.formulas().print(orient(expr, isShownTransposed(result))),
      .name = result.name,
      .flops = entry.alternative.flops,
      .seconds = entry.alternative.seconds,
      .reason = isRoot ? "from the eigenvectors of a symmetric matrix, or else the Schur form"
                       : "a Pade approximant, with scaling and squaring"};
  return result.updated(arrays.call(isRoot ? Kernel::Sqrtm : Kernel::Expm, {matrix}, {result}, step,
                                    isRoot ? expr->operand() : nullptr));
}

Stored Lowering::factor(Expr part) {
  const Expr whole = part->operand();
  if (!factors.contains(whole)) {
    SmallVector<Stored, 3> parts = factorize(plan[whole]);
    factors[whole] = std::move(parts);
  }
  return factors[whole][part->parameters[0]];
}

SmallVector<Stored, 3> Lowering::factorize(const Entry &entry) {
  const Expr matrix = entry.expr->operand();
  const Decomposition decomposition = decompositionOf(entry.expr);
  const SmallVector<std::string> names = commentary.nameFactors(entry.expr);
  const Hint inPlace{.name = StringRef(arrayNames(decomposition, names)).split(',').first.str()};
  const bool banded =
      decomposition == Decomposition::BandCholesky || decomposition == Decomposition::BandLu;
  const bool keepsOperand =
      banded || decomposition == Decomposition::Halves || decomposition == Decomposition::StackedQr;
  for (const Expr operand : entry.expr->operands)
    evaluate(operand, keepsOperand ? Hint() : inPlace);

  Factorizer factorizer(
      arrays, matrix,
      {.formula = llvm::join(names, ", ") + " = " + commentary.formulas().print(entry.expr),
       .name = arrayNames(decomposition, names),
       .flops = entry.alternative.flops,
       .seconds = entry.alternative.seconds,
       .reason = describe(decomposition).reason.str()});
  const auto symmetric = [&] {
    return get(matrix, Form::Symmetric, keepsOperand ? Hint() : inPlace);
  };
  const auto general = [&] {
    const Stored stored = getToOverwrite(matrix, inPlace);
    return stored.access.transposed
               ? arrays.copy(matrix, stored, arrays.allocate(matrix, Form::Dense, inPlace.name))
               : stored;
  };
  SmallVector<Stored, 3> parts = [&] {
    switch (decomposition) {
    case Decomposition::Cholesky:
      return factorizer.cholesky(symmetric());
    case Decomposition::PivotedCholesky:
      return factorizer.pivotedCholesky(symmetric());
    case Decomposition::Lu:
      return factorizer.lu(general());
    case Decomposition::Qr:
      return factorizer.qr(general());
    case Decomposition::StackedQr: {
      const Stored top = get(matrix, Form::Dense);
      const auto grams = llvm::map_to_vector(entry.expr->operands, [&](Expr part) {
        return pool.product({pool.transpose(part), part});
      });
      return factorizer.stackedQr(top, get(entry.expr->operands[1], Form::Dense), pool.sum(grams));
    }
    case Decomposition::Eigen:
      return factorizer.eigen(symmetric());
    case Decomposition::Svd:
      return factorizer.svd(general());
    case Decomposition::BandCholesky:
      return factorizer.bandCholesky(get(matrix, Form::Band));
    case Decomposition::BandLu:
      return factorizer.bandLu(get(matrix, Form::Band));
    case Decomposition::Halves:
      return factorizer.halves(symmetric());
    case Decomposition::Reciprocals: {
      const auto vectors =
          llvm::map_to_vector(ArrayRef(entry.expr->operands).drop_front(),
                              [&](Expr u) -> Operand { return get(u, Form::Dense); });
      return factorizer.reciprocals(get(matrix, Form::Diagonal), vectors);
    }
    }
    llvm_unreachable("unknown decomposition");
  }();
  for (auto [part, name] : llvm::zip_equal(parts, names)) {
    part.name = name;
    part.temporary = entry.uses == 1;
  }
  return parts;
}

} // namespace texc::la
