#include "compiler/Planning/Kernels/Dense/ProductKernels.h"

#include "compiler/Planning/Kernels/Dense/Decompositions.h"

namespace texc::la {
namespace {

using P = const ProductOperands &;

bool isColumn(P p) { return p.right->shape.columns.isOne(); }
bool isOuter(P p) { return p.left->shape.columns.isOne(); }
bool isBandLu(Expr expr) { return isFactor(withoutTranspose(expr), Decomposition::BandLu, 0); }
bool isReflectors(Expr expr) { return isFactor(expr, Decomposition::Qr, 0); }
bool isOblong(Expr expr) { return !expr->isSquare() && !expr->isVector(); }

double twoMnk(P p) { return 2 * p.m() * p.n() * p.k(); }
double mnk(P p) { return p.m() * p.n() * p.k(); }
double eachElement(P p) { return p.result->storedElements(); }
double none(P) { return 0; }
double bandTimesDense(P p) { return 2 * p.left->bands() * p.m() * p.n(); }

double trapezoid(P p) {
  const double side = std::min(p.m(), p.k());
  const bool hasRectangle = (p.m() > p.k()) == (p.left->facts.upper == 0);
  return side * p.n() * (side + (hasRectangle ? 2 * std::abs(p.m() - p.k()) : 0));
}

double reflections(P p) {
  const double side = std::min(p.m(), p.k());
  return 2 * side * p.n() * (2 * std::max(p.m(), p.k()) - side);
}

// For a kernel that solves, `left` is the matrix that is inverted.
constexpr ProductKernel table[] = {
    {.op = Kernel::Dot,
     .matches = [](P p) { return p.result->isScalar(); },
     .flops = twoMnk,
     .reason = "the result is a scalar",
     .calling = Calling::Reduce},
    {.op = Kernel::Map,
     .matches = [](P p) { return p.left->isSquareDiagonal() && !p.right->isBanded(); },
     .flops = eachElement,
     .reason = "a diagonal matrix scales rows or columns",
     .calling = Calling::Fused,
     .left = Form::Diagonal},
    {.op = Kernel::Map,
     .matches = [](P p) { return p.left->isSquareDiagonal() && !p.right->isBanded(); },
     .flops = eachElement,
     .reason = "the inverse of a diagonal matrix divides rows or columns",
     .calling = Calling::Fused,
     .left = Form::Diagonal,
     .solves = true},
    {.op = Kernel::Dgmm,
     .matches = [](P p) { return isOblong(p.left) && p.left->facts.isDiagonal(); },
     .flops = [](P p) { return std::min(p.m(), p.k()) * p.n(); },
     .reason = "one factor is diagonal",
     .calling = Calling::Assign},
    {.op = Kernel::GatherRows,
     .matches = [](P p) { return p.left->facts.permutation && !p.left->isIdentity(); },
     .flops = none,
     .reason = "a permutation only moves rows or columns",
     .calling = Calling::Assign,
     .left = Form::Permutation},
    {.op = Kernel::BandProduct,
     .matches =
         [](P p) { return p.left->isNarrow() && p.right->isNarrow() && p.result->isBanded(); },
     .flops = [](P p) { return 2 * p.left->bands() * p.right->bands() * p.n(); },
     .reason = "both factors are banded",
     .calling = Calling::Assign,
     .left = Form::Band,
     .right = Form::Band,
     .result = Form::Band,
     .efficiency = 0.1},
    {.op = Kernel::Gbmm,
     .matches = [](P p) { return p.left->isBanded(); },
     .flops = bandTimesDense,
     .reason = "one factor is banded",
     .left = Form::Band,
     .efficiency = 0.2},
    {.op = Kernel::Tbsm,
     .matches = [](P p) { return p.left->isBanded() && p.left->facts.isTriangular(); },
     .flops = bandTimesDense,
     .reason = "a banded triangular system is solved, not inverted",
     .calling = Calling::Overwrite,
     .left = Form::Band,
     .solves = true,
     .efficiency = 0.1},
    {.op = Kernel::BandSolve,
     .matches = [](P p) { return isBandLu(p.left); },
     .flops = [](P p) { return 1.5 * bandTimesDense(p); },
     .reason = "a banded system is solved, not inverted",
     .calling = Calling::Overwrite,
     .left = Form::BandFactors,
     .solves = true,
     .efficiency = 0.1},
    {.op = Kernel::Trsv,
     .matches = [](P p) { return p.left->isSquareTriangular() && isColumn(p); },
     .flops = mnk,
     .reason = "a triangular system is solved, not inverted",
     .calling = Calling::Overwrite,
     .left = Form::Triangle,
     .solves = true},
    {.op = Kernel::Trsm,
     .matches = [](P p) { return p.left->isSquareTriangular() && !isColumn(p); },
     .flops = mnk,
     .reason = "a triangular system is solved, not inverted",
     .calling = Calling::Overwrite,
     .left = Form::Triangle,
     .solves = true,
     .efficiency = 0.8},
    {.op = std::nullopt,
     .matches = [](P p) { return !p.left->facts.isTriangular() && !isBandLu(p.left); },
     .flops = twoMnk,
     .reason = "a system is solved, not inverted",
     .calling = Calling::Abstract,
     .solves = true},
    {.op = Kernel::ApplyQ,
     .matches = [](P p) { return isReflectors(p.left); },
     .flops = reflections,
     .reason = "Q is applied without being formed",
     .calling = Calling::Assign,
     .left = Form::Reflectors,
     .efficiency = 0.7},
    {.op = Kernel::ApplyQTransposed,
     .matches =
         [](P p) { return p.left->kind == Kind::Transpose && isReflectors(p.left->operand()); },
     .flops = reflections,
     .reason = "Q is applied without being formed",
     .calling = Calling::Assign,
     .left = Form::Reflectors,
     .efficiency = 0.7},
    {.op = Kernel::Lauum,
     .matches = [](P p) { return p.isGram() && p.right->isSquare() && p.right->facts.upper == 0; },
     .flops = [](P p) { return mnk(p) / 3; },
     .reason = "a triangle meets its own transpose",
     .calling = Calling::OverwriteGram,
     .left = Form::Triangle,
     .right = Form::Triangle,
     .result = Form::Symmetric,
     .efficiency = 0.6},
    {.op = Kernel::Syr,
     .matches = [](P p) { return p.isGram() && isOuter(p); },
     .flops = mnk,
     .reason = "the result is symmetric, so one triangle is enough",
     .calling = Calling::AccumulateGram,
     .result = Form::Symmetric},
    {.op = Kernel::Syrk,
     .matches = [](P p) { return p.isGram(); },
     .flops = mnk,
     .reason = "the result is symmetric, so one triangle is enough",
     .calling = Calling::AccumulateGram,
     .result = Form::Symmetric,
     .efficiency = 0.95},
    {.op = Kernel::Gemmt,
     .matches = [](P p) { return p.result->facts.symmetric; },
     .flops = mnk,
     .reason = "the result is symmetric, so one triangle is enough",
     .result = Form::Symmetric,
     .efficiency = 0.9},
    {.op = Kernel::Trmv,
     .matches = [](P p) { return p.left->isSquareTriangular() && isColumn(p); },
     .flops = mnk,
     .reason = "one factor is triangular",
     .calling = Calling::Overwrite,
     .left = Form::Triangle},
    {.op = Kernel::Trmm,
     .matches = [](P p) { return p.left->isSquareTriangular() && !isColumn(p); },
     .flops = mnk,
     .reason = "one factor is triangular",
     .calling = Calling::Overwrite,
     .left = Form::Triangle,
     .efficiency = 0.9},
    {.op = Kernel::Tzmm,
     .matches = [](P p) { return isOblong(p.left) && p.left->facts.isTriangular(); },
     .flops = trapezoid,
     .reason = "one factor is triangular",
     .calling = Calling::Assign,
     .left = Form::Triangle,
     .efficiency = 0.9},
    {.op = Kernel::Symv,
     .matches = [](P p) { return p.left->facts.symmetric && isColumn(p); },
     .flops = twoMnk,
     .reason = "only one triangle of the symmetric factor is read",
     .left = Form::Symmetric},
    {.op = Kernel::Gemv, .matches = isColumn, .flops = twoMnk, .reason = "one factor is a vector"},
    {.op = Kernel::Ger,
     .matches = isOuter,
     .flops = twoMnk,
     .reason = "both factors are vectors",
     .transposesRight = true},
    {.op = Kernel::Symm,
     .matches = [](P p) { return p.left->facts.symmetric; },
     .flops = twoMnk,
     .reason = "only one triangle of the symmetric factor is read",
     .left = Form::Symmetric},
    {.op = Kernel::Gemm,
     .matches = [](P p) { return !p.result->isVector(); },
     .flops = twoMnk,
     .reason = "neither factor has structure to use"},
};

} // namespace

llvm::ArrayRef<ProductKernel> productKernels() { return table; }

bool isSolvable(Expr inverse) {
  return inverse->kind == Kind::Inverse &&
         (inverse->operand()->facts.isTriangular() || isBandLu(inverse->operand()));
}

} // namespace texc::la
