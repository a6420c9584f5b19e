// Calls of the kernels that multiply.
#include "compiler/Transforms/LinearAlgebra/Lowering.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using texc::kernel::Operand;

namespace texc::la {

bool Lowering::takesAlpha(const Alternative &alternative) {
  if (alternative.method != Method::Multiply)
    return alternative.method == Method::SymmetricProduct || alternative.method == Method::RowDots;
  return alternative.kernel->calling != Calling::Fused &&
         alternative.kernel->calling != Calling::OverwriteGram;
}

bool Lowering::accumulates(const Alternative &alternative, Form result) {
  if (alternative.method != Method::Multiply)
    return alternative.method == Method::SymmetricProduct && result == Form::Symmetric;
  return alternative.kernel->result == result &&
         (alternative.kernel->calling == Calling::Accumulate ||
          alternative.kernel->calling == Calling::AccumulateGram);
}

kernel::Step Lowering::productStep(const Entry &entry, const Stored &result, const Folding &folding,
                                   const std::string &product, StringRef reason) const {
  const Printer &printer = commentary.formulas();
  std::string formula = printer.printScaled(folding.alpha, product);
  if (folding.into) {
    const bool subtracts = formula.front() == '-';
    formula = printer.printScaled(folding.beta, folding.into->name) + (subtracts ? " - " : " + ") +
              formula.substr(subtracts ? 1 : 0);
  }
  return {.formula = result.name + " = " + formula,
          .name = result.name,
          .flops = entry.alternative.flops,
          .seconds = entry.alternative.seconds,
          .reason = reason.str()};
}

Stored Lowering::multiply(const Entry &entry, const Hint &hint, const Folding &folding) {
  if (entry.alternative.method != Method::Multiply)
    return multiplyPair(entry, hint, folding);
  if (entry.alternative.kernel->calling == Calling::OverwriteGram)
    return multiplyTriangleByItself(entry, hint);
  return multiplyByKernel(entry, hint, folding);
}

/// Whether `formula` has the word `name`, and more than a sign of transposition.
static bool mentions(StringRef formula, StringRef name) {
  SmallVector<StringRef> words;
  llvm::SplitString(formula, words, " '()*+-/.,");
  return words.size() > 1 && llvm::is_contained(words, name);
}

Stored Lowering::multiplyByKernel(const Entry &entry, const Hint &hint, const Folding &folding) {
  const Alternative &alternative = entry.alternative;
  const ProductKernel &kernel = *alternative.kernel;
  const Expr left = alternative.operands[0];
  const Expr right = alternative.operands[1];
  const bool overwrites = kernel.calling == Calling::Overwrite;
  const bool gram = kernel.calling == Calling::AccumulateGram;

  // From here on, everything is as the kernel sees it.
  const Hint wanted = hint.flipped(alternative.flipped);
  const Hint natural{.transposed = alternative.flipped, .lenient = true};
  if (!gram)
    evaluate(left, natural);
  evaluate(right, overwrites ? wanted : natural.flipped(gram));
  Stored b = overwrites ? getToOverwrite(right, wanted) : get(right, kernel.right);
  Stored a = gram ? b.transposed() : get(left, kernel.left);
  if (kernel.solves && kernel.left != Form::BandFactors)
    arrays.checkPivots(left, a);

  Stored c = overwrites     ? b
             : folding.into ? folding.into->transposed(alternative.flipped)
                            : arrays.allocate(orient(entry.expr, alternative.flipped),
                                              kernel.result, hint.name, wanted.transposed);
  if (folding.into && (!hint.name.empty() || !c.temporary))
    c.name = hint.name.empty() ? commentary.newName(entry.expr) : hint.name;

  const bool shownTransposed = isShownTransposed(c);
  const Printer &printer = commentary.formulas();
  const std::string first = kernel.solves
                                ? "inv(" + printer.print(orient(left, shownTransposed)) + ")"
                                : printer.printFactor(orient(left, shownTransposed));
  std::string second = printer.printFactor(orient(right, shownTransposed));
  // A formula that names the array speaks of a value which an earlier step has overwritten.
  if (overwrites && mentions(second, c.name))
    second = c.name;
  const kernel::Step step =
      productStep(entry, c, folding, shownTransposed ? second + "*" + first : first + "*" + second,
                  kernel.reason);

  // A kernel that treats its factors alike takes them in the order that the array suits.
  const bool swaps = c.access.transposed && kernel.calling == Calling::Accumulate &&
                     kernel.left == Form::Dense && !entry.expr->isVector();
  if (swaps)
    std::tie(a, b) = std::pair(b.transposed(), a.transposed());
  Kernel op = *kernel.op;
  if (kernel.left == Form::Permutation && a.access.transposed) {
    op = Kernel::ScatterRows;
    a = a.transposed();
  }

  SmallVector<Operand> inputs{{scalar(folding.alpha)}, a};
  if (kernel.left == Form::Reflectors || kernel.left == Form::BandFactors)
    inputs.push_back({a.auxiliary});
  if (!overwrites && !gram)
    inputs.push_back(b.transposed(kernel.transposesRight));
  if (accumulates(alternative, kernel.result))
    inputs.push_back({folding.into ? scalar(folding.beta) : arrays.constant(0)});
  commentary.note(entry);
  return c.updated(arrays.call(op, inputs, {c.transposed(swaps)}, step))
      .transposed(alternative.flipped);
}

/// syr2k and row_dots, which take two matrices of one shape.
Stored Lowering::multiplyPair(const Entry &entry, const Hint &hint, const Folding &folding) {
  const Alternative &alternative = entry.alternative;
  const bool symmetric = alternative.method == Method::SymmetricProduct;
  const Expr left = alternative.operands[0];
  const auto [coefficient, right] = symmetric ? pool.split(alternative.operands[1])
                                              : Term{pool.constant(1), alternative.operands[1]};
  evaluate(left, {});
  // The BLAS wants both factors stored the same way round.
  const bool transposed = get(left).access.transposed;
  evaluate(right, {transposed});
  Stored a = get(left, Form::Dense);
  Stored b = get(right, Form::Dense);
  if (left->facts.symmetric)
    a.access.transposed = b.access.transposed;
  else if (right->facts.symmetric)
    b.access.transposed = a.access.transposed;

  Stored c = folding.into ? *folding.into
                          : arrays.allocate(entry.expr, symmetric ? Form::Symmetric : Form::Dense,
                                            hint.name);
  if (folding.into && (!hint.name.empty() || !c.temporary))
    c.name = hint.name.empty() ? commentary.newName(entry.expr) : hint.name;
  Folding scaled = folding;
  scaled.alpha = pool.scale(coefficient, folding.alpha);
  SmallVector<Operand> inputs{{scalar(scaled.alpha)}, a, b};
  if (symmetric)
    inputs.push_back({folding.into ? scalar(folding.beta) : arrays.constant(0)});

  const auto print = [&](Expr first, Expr second) {
    return commentary.formulas().printFactor(first) + "*" +
           commentary.formulas().printFactor(pool.transpose(second));
  };
  std::string product = "diag(" + print(left, right) + ")";
  if (symmetric)
    product = print(left, right) + " + " + print(right, left);
  if (symmetric && !scaled.alpha->isConstant(1))
    product = "(" + product + ")";
  commentary.note(entry);
  return c.updated(arrays.call(!symmetric         ? Kernel::RowDots
                               : left->isVector() ? Kernel::Syr2
                                                  : Kernel::Syr2k,
                               inputs, {c},
                               productStep(entry, c, scaled, product,
                                           symmetric ? "one call gives a product and its transpose"
                                                     : "only the diagonal is needed")));
}

Stored Lowering::multiplyTriangleByItself(const Entry &entry, const Hint &hint) {
  const Expr lower = entry.alternative.operands[1];
  Stored stored = get(lower, Form::Triangle, {.name = hint.name});
  if (stored.access != kernel::Access{.structure = kernel::Structure::Lower})
    stored = arrays.convert(lower, stored, Form::Dense, hint.name);
  if (!stored.temporary)
    stored.name = hint.name.empty() ? commentary.newName(entry.expr) : hint.name;
  stored.access = {};
  stored.form = Form::Symmetric;
  const std::string product = commentary.formulas().printFactor(entry.alternative.operands[0]) +
                              "*" + commentary.formulas().printFactor(lower);
  commentary.note(entry);
  return stored.updated(arrays.call(Kernel::Lauum, {}, {stored},
                                    productStep(entry, stored, {.alpha = pool.constant(1)}, product,
                                                entry.alternative.kernel->reason)));
}

Stored Lowering::redoRows(const Entry &entry, const Hint &hint) {
  const ArrayRef<Expr> operands = entry.alternative.operands;
  for (const Expr matrix : operands.take_back(3))
    evaluate(matrix, {});
  const Stored product = getToOverwrite(operands[0], hint);
  SmallVector<Operand> inputs{{scalar(operands[1])}, {scalar(operands[2])}};
  for (const Expr matrix : operands.take_back(3))
    inputs.push_back(get(matrix, Form::Dense));
  commentary.note(entry);
  return product.updated(arrays.call(
      Kernel::RedoRows, inputs, {product},
      {.formula = product.name + ": as written, where the diagonal of the difference cancels",
       .name = product.name,
       .flops = entry.alternative.flops,
       .seconds = entry.alternative.seconds,
       .reason = "the second difference would not remove the errors of those rows"}));
}

} // namespace texc::la
