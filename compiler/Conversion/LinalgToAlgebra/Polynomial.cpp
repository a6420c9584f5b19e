#include "compiler/Conversion/LinalgToAlgebra/Polynomial.h"

#include "compiler/Planning/PowerOfTwo.h"
#include "dialects/Algebra/ElementTypes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace texc::conversion {
namespace {

using Terms = std::vector<Term>;

/// A body that reuses its values could otherwise grow exponentially.
constexpr size_t mostTerms = 16;
constexpr size_t mostFactors = 16;

Terms readScalar(Value scalar) {
  if (APFloat number(0.0); matchPattern(scalar, m_ConstantFloat(&number)))
    return {{.constant = number.convertToDouble()}};
  return {{.scalars = {scalar}}};
}

size_t countTerms(const Terms &sum) {
  size_t count = 0;
  for (const Term &term : sum)
    count += std::max<size_t>(countTerms(term.bracket), 1) + (term.function ? 1 : 0);
  return count;
}

bool isScalar(const Terms &sum) {
  return sum.size() == 1 && sum[0].operands.empty() && sum[0].bracket.empty();
}

bool isProduct(const Terms &sum) { return sum.size() == 1 && sum[0].bracket.empty(); }

bool isPowerOfTwo(const Term &scalar) {
  return scalar.scalars.empty() && planning::isPowerOfTwo(scalar.constant);
}

/// Always safe: the order of a product's factors, and distributing a power of two, which is exact.
/// Never: distributing anything else. a*(x - y) would round x and y before they cancel.
std::optional<Terms> multiply(Terms left, Terms right) {
  if (isScalar(left) && !isProduct(right))
    std::swap(left, right);
  if (!isScalar(right) && !(isProduct(left) && isProduct(right)))
    return std::nullopt;
  if (left.size() > 1 && !isPowerOfTwo(right[0]))
    left = {{.bracket = left}};
  for (Term &term : left) {
    term.constant *= right[0].constant;
    term.scalars.append(right[0].scalars);
    term.operands.append(right[0].operands);
    if (term.scalars.size() + term.operands.size() > mostFactors)
      return std::nullopt;
  }
  return left;
}

/// Always safe: x + (y + z) as (y + z) + x, which is the same number.
/// Never: dropping the brackets, within which terms may cancel.
std::optional<Terms> add(Terms left, Terms right) {
  if (countTerms(left) + countTerms(right) > mostTerms)
    return std::nullopt;
  if (left.size() == 1 && right.size() > 1)
    std::swap(left, right);
  left.push_back(right.size() == 1 ? right[0] : Term{.bracket = right});
  return left;
}

std::optional<Terms> evaluate(Operation &op, ArrayRef<Terms> operands) {
  const auto negate = [](const Terms &sum) { return *multiply(sum, {{.constant = -1}}); };
  if (isa<arith::ConstantOp>(op) && isa<FloatType>(op.getResult(0).getType()))
    return readScalar(op.getResult(0));
  if (isa<arith::MulFOp>(op))
    return multiply(operands[0], operands[1]);
  if (isa<arith::NegFOp>(op))
    return negate(operands[0]);
  if (isa<arith::AddFOp, arith::SubFOp>(op))
    return add(operands[0], isa<arith::SubFOp>(op) ? negate(operands[1]) : operands[1]);
  if (const algebra::Function *function =
          findFunction(op.getName().getStringRef(), &algebra::Function::scalarOp);
      function && function->arity == 1 && countTerms(operands[0]) < mostTerms)
    return Terms{{.bracket = operands[0], .function = function}};
  // Never: a division, which as a factor could be moved and overflow.
  return std::nullopt;
}

std::optional<Terms> readBody(linalg::LinalgOp op) {
  llvm::DenseMap<Value, Terms> known;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    known[op.getMatchingBlockArgument(operand)] =
        isa<TensorType>(operand->get().getType())
            ? Terms{{.operands = {operand->getOperandNumber()}}}
            : readScalar(operand->get());
  const auto read = [&](Value value) {
    const auto found = known.find(value);
    return found == known.end() ? readScalar(value) : found->second;
  };
  for (Operation &inner : op.getBlock()->without_terminator()) {
    std::optional<Terms> terms = evaluate(inner, llvm::map_to_vector(inner.getOperands(), read));
    if (!terms)
      return std::nullopt;
    known[inner.getResult(0)] = std::move(*terms);
  }
  return read(op.getBlock()->getTerminator()->getOperand(0));
}

/// Why the operands of `op` rule it out; empty if they do not.
StringRef checkOperands(linalg::LinalgOp op) {
  if (!op.hasPureTensorSemantics() || op->getNumResults() != 1)
    return "it does not yield one tensor";
  const Type element = getElementTypeOrSelf(op->getResult(0));
  for (const Type type : op->getOperandTypes()) {
    const auto tensor = dyn_cast<RankedTensorType>(type);
    if ((tensor ? tensor.getElementType() : type) != element || !algebra::findElementInfo(element))
      return "its operands are not all f32 or all f64";
    if (tensor && tensor.getEncoding() && !sparse_tensor::getSparseTensorEncoding(type))
      return "an operand has an unknown encoding";
  }
  const SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (const AffineMap map : maps)
    if (!llvm::all_of(map.getResults(), llvm::IsaPred<AffineDimExpr>))
      return "a subscript is not a loop index";
  for (auto [loop, iterator] : llvm::enumerate(op.getIteratorTypesArray()))
    if (llvm::count(maps.back().getResults(), getAffineDimExpr(loop, op.getContext())) !=
        (iterator == utils::IteratorType::parallel ? 1 : 0))
      return "its result is not indexed by its parallel loops";
  return {};
}

/// Whether `term` reads no destination and changes with every loop of the reduction. Otherwise the
/// sum would need the number of iterations.
bool isSummand(linalg::LinalgOp op, const Term &term) {
  const SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  return !llvm::is_contained(term.operands, maps.size() - 1) &&
         llvm::all_of(reductions, [&](unsigned loop) {
           return llvm::any_of(term.operands,
                               [&](unsigned input) { return maps[input].isFunctionOfDim(loop); });
         });
}

bool hasFunction(const Term &term) {
  return term.function || llvm::any_of(term.bracket, hasFunction);
}

} // namespace

bool Polynomial::appliesFunction() const { return llvm::any_of(terms, hasFunction); }

std::variant<Polynomial, StringRef> readPolynomial(linalg::LinalgOp op) {
  if (const StringRef reason = checkOperands(op); !reason.empty())
    return reason;
  std::optional<Terms> terms = readBody(op);
  if (!terms)
    return "its body is not a sum of products";

  Polynomial polynomial{std::move(*terms)};
  // The way back to linalg would store its value densely.
  if (polynomial.appliesFunction() &&
      llvm::any_of(op->getOperandTypes(), sparse_tensor::getSparseTensorEncoding))
    return "it applies a function to a sparse tensor";
  const auto old = llvm::find_if(polynomial.terms, [&](const Term &term) {
    return term.constant == 1 && term.scalars.empty() &&
           llvm::equal(term.operands, ArrayRef(op->getNumOperands() - 1));
  });
  // Never: taking the destination past two terms of an elementwise sum, which may cancel.
  if (old != polynomial.terms.end() && polynomial.terms.size() > 1 &&
      (old - polynomial.terms.begin() < 2 || op.getNumReductionLoops() > 0)) {
    polynomial.accumulates = true;
    polynomial.terms.erase(old);
  }
  if (op.getNumReductionLoops() > 0 &&
      (!polynomial.accumulates ||
       !llvm::all_of(polynomial.terms, [&](const Term &term) { return isSummand(op, term); })))
    return "its reduction is not a sum of products";
  // Always safe: reducing each product apart, since the body rounds each.
  // Never: doing so with two elements. The sum of x - y is not the sum of x less the sum of y.
  if (op.getNumReductionLoops() > 0 && llvm::count_if(polynomial.terms, [](const Term &term) {
                                         return term.operands.size() < 2;
                                       }) > 1)
    return "its terms may cancel before they are reduced";
  return polynomial;
}

} // namespace texc::conversion
