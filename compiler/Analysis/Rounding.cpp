#include "compiler/Analysis/Rounding.h"

#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Machine.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace texc::algebra;
using texc::la::Expr;
using texc::la::Kind;
using texc::la::solves;

namespace texc::analysis {
namespace {

/// What a value may pass through on its way to a use.
enum class Through : std::uint8_t { Views, Products };

bool multipliesTensors(Operation *op) { return isProduct(op) && !isView(op); }

/// Whether `value` reaches an op for which `holds`, through ops that only transpose, scale or
/// describe it, and perhaps through products.
bool reaches(Value value, Through through, function_ref<bool(Operation *)> holds) {
  SetVector<Operation *> users;
  users.insert_range(value.getUsers());
  for (size_t next = 0; next < users.size(); ++next) {
    Operation *user = users[next];
    if (holds(user))
      return true;
    if (isView(user) || (through == Through::Products && isa<ProductOp, EinsumOp>(user)))
      users.insert_range(user->getUsers());
  }
  return false;
}

bool isDifference(Operation *op) {
  return isa<SumOp>(op) && llvm::any_of(op->getOperands(), [](Value term) {
           while (term.getDefiningOp<EinsumOp>() && isView(term.getDefiningOp()))
             term = term.getDefiningOp()->getOperand(0);
           auto scale = term.getDefiningOp<ScaleOp>();
           APFloat factor(0.0);
           return matchPattern(scale ? scale.getFactor() : term, m_ConstantFloat(&factor)) &&
                  factor.isNegative();
         });
}

/// Whether a difference has two views of `value` among its terms, as X[a,b] - X[b,a] does. Where a
/// equals b it is exactly zero, but not if the two are computed apart or added to anything first.
bool isSubtractedFromItself(Value value) {
  return reaches(value, Through::Views, [&](Operation *op) {
    return isDifference(op) && llvm::count_if(op->getOperands(), [&](Value term) {
                                 return lookThroughViews(term) == lookThroughViews(value);
                               }) > 1;
  });
}

/// Whether `op` needs the elements of its operand, so that no plan can do without them.
bool needsElements(Operation *op) { return !isView(op) && !isa<ProductOp>(op); }

/// Whether a product has so low a rank that its factors are an order cheaper to work with.
bool isThin(Expr product) {
  return llvm::any_of(llvm::drop_begin(product->operands), [&](Expr factor) {
    return 2 * factor->rows() < std::min(product->rows(), product->columns());
  });
}

/// Whether `body` is a product that flattening would open, and that is not far larger than its
/// factors.
bool isCheapProduct(la::Pool &pool, Expr body) {
  const double growth = pool.growthOf(body);
  return growth > 0 && growth <= la::mostGrowth && !(body->kind == Kind::Product && isThin(body));
}

/// Whether `body` adds up products that may cancel in all its elements. The diagonal of U*U'
/// cannot, and bounds the rest.
bool mayCancel(la::Pool &pool, Expr body) {
  if (body->applies(Function::Multiply))
    return llvm::any_of(body->operands,
                        [&](Expr operand) { return mayCancel(pool, pool.split(operand).body); });
  const bool isGram = body->kind == Kind::Product && body->operands.size() == 2 &&
                      pool.mirroredFactors(body->operands) == 1;
  return !body->isScalar() && !isGram && la::flatten(pool, body).sums();
}

/// Whether two operands of a product meet element by element, or are one tensor twice.
bool meetInElements(Operation *op, unsigned first, unsigned second) {
  const IndexMap map = *getProductMap(op);
  const IndexMap::Indices &indices = map.operands[first];
  const auto shared = llvm::count_if(
      indices, [&](unsigned index) { return llvm::is_contained(map.operands[second], index); });
  return shared > 1 || (indices.size() > 2 && lookThroughViews(op->getOperand(first)) ==
                                                  lookThroughViews(op->getOperand(second)));
}

/// Whether anything else reads `value`, or what it is a view of.
bool isReadTwice(Value value) {
  while (value.hasOneUse() && value.getDefiningOp() && isView(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperands().back();
  return !value.hasOneUse();
}

/// A multiple of the identity, and a product through a narrower space.
struct Complement {
  Expr diagonal;
  la::Term update;
};

std::optional<Complement> readComplement(la::Pool &pool, Expr sum) {
  if (sum->kind != Kind::Sum || sum->operands.size() != 2)
    return std::nullopt;
  for (const int side : {0, 1}) {
    const la::Term identity = pool.split(sum->operands[side]);
    const la::Term update = pool.split(sum->operands[1 - side]);
    if (identity.body->isIdentity() && update.body->kind == Kind::Product &&
        llvm::any_of(update.body->operands, [&](Expr each) { return each->rows() < sum->rows(); }))
      return Complement{identity.coefficient, update};
  }
  return std::nullopt;
}

} // namespace

/// Never: moving a division, or a scalar that keeps a matrix in range. (X/s)'*(X/s) is finite where
/// X'*X is not. A scaled product stays open to reordering unless another scalar would meet its own.
void RoundingRules::keepScalings(la::Exprs &factors) {
  if (divisions == Divisions::Merge)
    return;
  const auto coefficientOf = [&](Expr factor) {
    return factor->isScalar() ? factor : pool.split(factor).coefficient;
  };
  const auto isScaled = [&](Expr factor) { return !coefficientOf(factor)->isModerate(); };
  const auto dividesByScalar = [&](Expr factor) { return la::divides(coefficientOf(factor)); };
  const bool isScaling = factors.front()->isScalar();
  const bool meet = llvm::count_if(factors, isScaled) > 1 && llvm::any_of(factors, dividesByScalar);
  for (Expr &factor : factors) {
    if (factor->kind != Kind::Scale || !isScaled(factor) || factor->operands[1]->isIdentity())
      continue;
    const Expr body = factor->operands[1];
    const bool isUnformed =
        body->kind == Kind::Product || solves(body) ||
        (body->kind == Kind::Sum && llvm::any_of(body->operands, [&](Expr term) {
           return pool.split(term).body->kind == Kind::Product;
         }));
    if (isScaling ? meet && !isUnformed : !isUnformed || (meet && !solves(body)))
      factor = pool.group(factor);
  }
}

/// Never: Y'*Y, for Y = X*W, as W'*(X'*X)*W. What cancels in X*W would count twice.
void RoundingRules::keepGramFactors(Value result, la::Exprs &factors) {
  const Expr last = pool.split(factors.back()).body;
  if (factors.size() > 1 && last->kind == Kind::Product && !last->isScalar() && !isThin(last) &&
      pool.split(factors.front()).body == pool.transpose(last) &&
      reaches(result, Through::Views, needsElements))
    formed.insert(pool.representative(last));
  for (Expr &factor : factors)
    if (const auto [coefficient, body] = pool.split(factor);
        body->kind == Kind::Product && formed.contains(pool.representative(body)))
      factor = pool.scale(coefficient, pool.group(body));
}

/// Never: opening a contraction at both of its places in a product. In Y'*Y*x, for a Y = X*W' that
/// is too large to form, each is applied to the rounded result of the other.
void RoundingRules::keepTwins(la::Exprs &factors) {
  const auto identify = [&](Expr factor) {
    const Expr body = pool.split(factor).body;
    const bool permutes = body->kind == Kind::Network && pool.networkOf(body).isPermutation();
    return pool.representative(permutes ? body->operand() : body);
  };
  llvm::SmallDenseMap<Expr, int> counts;
  for (const Expr factor : factors)
    ++counts[identify(factor)];
  for (Expr &factor : factors)
    if (const auto [coefficient, body] = pool.split(factor); counts[identify(factor)] > 1 &&
                                                             mayCancel(pool, body) &&
                                                             llvm::none_of(factorsOf(body), solves))
      factor = pool.scale(coefficient, pool.bracket(body));
}

/// Always safe: beside a sparse operand, a quotient that is too large to form is divided through
/// its smallest factor, as in U*(V/s)'. The division still comes before the product around it.
void RoundingRules::divideSmallestFactors(la::Exprs &factors) {
  if (divisions == Divisions::Merge ||
      llvm::none_of(factors, std::mem_fn(&la::Expression::readsSparse)))
    return;
  const auto isDivisor = [](const la::Indexed &factor) {
    return factor.indices.empty() ? la::divides(factor.expr)
                                  : factor.expr->applies(Function::Divide);
  };
  for (Expr &quotient : factors) {
    if (quotient->isScalar())
      continue;
    la::Network flat = la::flatten(pool, pool.ungroup(quotient));
    const auto *found = llvm::find_if(flat.factors, isDivisor);
    if (found == flat.factors.end())
      continue;
    const la::Indexed divisor = *found;
    flat.factors.erase(found);
    if (flat.factors.size() == 1)
      flat.factors.front().expr = pool.ungroup(flat.factors.front().expr);
    if (flat.factors.empty() || pool.growthOf(pool.contract(flat)) <= 1)
      continue;
    flat = la::flatten(pool, flat);
    la::Indexed *smallest = nullptr;
    for (la::Indexed &factor : flat.factors)
      if (!factor.indices.empty() && planning::without(divisor.indices, factor.indices).empty() &&
          (!smallest || pool.storageOf(factor.expr) < pool.storageOf(smallest->expr)))
        smallest = &factor;
    if (!smallest)
      continue;
    *smallest = form(pool, flat, {*smallest, divisor},
                     flat.significant(planning::joined({smallest->indices})));
    const Expr product = pool.contract(flat);
    quotient = product->shape == quotient->shape ? product : pool.transpose(product);
  }
}

/// Never: diag(1./d)*(A*x) for a sparse A. Where d is zero because a row of A is empty, as written
/// no entry meets the infinity.
void RoundingRules::keepScaledRows(la::Exprs &factors) {
  if (divisions == Divisions::Merge || factors.size() < 2 ||
      factors[0]->kind != Kind::DiagonalMatrix || !pool.sparsityOf(factors[1]))
    return;
  Expr weights = pool.ungroup(pool.split(factors[0]->operand()).body);
  while (weights->kind == Kind::Elementwise && weights->operands.size() == 1)
    weights = pool.ungroup(weights->operand());
  if (weights->applies(Function::Divide)) {
    factors[1] = pool.group(pool.product({factors[0], factors[1]}));
    factors.erase(factors.begin());
  }
}

Expr RoundingRules::keepQuotient(Operation *op, Expr expr) {
  return divisions == Divisions::Stay && isDivision(op) && !expr->isScalar() ? pool.group(expr)
                                                                             : expr;
}

/// Never: moving a division, or opening a contraction that is read twice. Its Gram matrix would
/// square what cancels in it, and a correction would miss the rounding errors that it is to
/// correct.
void RoundingRules::keepFactors(Operation *op, la::Exprs &inputs) {
  if (isView(op) || divisions == Divisions::Merge)
    return;
  divideSmallestFactors(inputs);
  const bool divides = isDivision(op);
  for (auto [value, input] : llvm::zip(op->getOperands(), inputs)) {
    if (input->isScalar())
      continue;
    const auto [coefficient, body] = pool.split(input);
    if (la::divides(coefficient) && !solves(body))
      input = pool.group(input);
    else if ((divides && la::flatten(pool, body).factors.size() > 1) ||
             isGramFactor(value, op, extents) || (isReadTwice(value) && isCheapProduct(pool, body)))
      input = pool.scale(coefficient, pool.group(body));
  }
  keepAllButOneContraction(op, inputs);
  keepTwins(inputs);
}

/// Never: opening both sides of (X*W') .* (Y*Z'). The error would be the product of what cancels in
/// each, where as written it is the sum.
void RoundingRules::keepAllButOneContraction(Operation *op, la::Exprs &inputs) {
  SmallVector<unsigned> open;
  for (auto [position, input] : llvm::enumerate(inputs)) {
    const auto [coefficient, body] = pool.split(input);
    if (!mayCancel(pool, body))
      continue;
    if (llvm::any_of(open, [&](unsigned other) { return meetInElements(op, other, position); }))
      input = pool.scale(coefficient, pool.group(body));
    else
      open.push_back(position);
  }
}

/// Never: b - A*(inv(A)*b) as zero, or with another solution than the one in brackets.
Expr RoundingRules::multiplyInDifference(la::Exprs factors) {
  const bool undoes = pool.product(factors) != pool.product(factors, la::Inverses::Stay);
  for (Expr &factor : factors)
    if (const auto [coefficient, body] = pool.split(factor);
        body->kind == Kind::Product && !body->isScalar() && llvm::any_of(body->operands, solves) &&
        (body->isVector() || (undoes && !isThin(body))))
      factor = pool.scale(coefficient, pool.group(body));
  return pool.product(factors, la::Inverses::Stay);
}

/// Always safe: the two differences of Joseph's form, (I - K*H)*P*(I - K*H)', one after the other,
/// but for the rows in which I - K*H nearly vanishes. Those are the states that are measured far
/// better than they were known. As written, their large rows of P hardly count.
/// Small differences are formed, which costs less than looking for such rows.
Expr RoundingRules::applyInTurn(Operation *op, Expr product) {
  const auto [coefficient, chain] = pool.split(product);
  if (product->isScalar() || chain->kind != Kind::Product || chain->operands.size() < 3 ||
      chain->readsSparse)
    return product;
  const ArrayRef<Expr> factors = chain->operands;
  const std::optional<Complement> first = readComplement(pool, factors.front());
  const ArrayRef<Expr> inner = factors.drop_front().drop_back();
  if (!first || !readComplement(pool, factors.back()) || llvm::any_of(inner, solves) ||
      pool.subchain(inner)->isSquareDiagonal())
    return product;
  const Expr middle = inner.size() > 1 ? pool.group(pool.subchain(inner)) : inner.front();
  if (const la::Shape &shape = middle->shape;
      shape.rows.isFixed() && shape.columns.isFixed() &&
      std::pow(std::max(middle->rows(), middle->columns()), 2) <= getMachine(op).inlineElements) {
    const Expr left = pool.group(factors.front());
    const bool isMirrored = factors.back() == pool.transpose(factors.front());
    const Expr formed = pool.product(
        {left, middle, isMirrored ? pool.transpose(left) : pool.group(factors.back())});
    pool.assume(formed, chain->facts);
    return pool.scale(coefficient, formed);
  }
  const ArrayRef<Expr> update = first->update.body->operands;
  const auto split =
      llvm::min_element(update.drop_front(), [](Expr a, Expr b) { return a->rows() < b->rows(); }) -
      update.begin();
  const Expr applied = pool.group(pool.product({factors.front(), middle}, la::Inverses::Stay));
  const Expr redone = pool.intern(
      {Kind::Redone,
       applied->shape,
       {applied, first->diagonal, first->update.coefficient,
        pool.subchain(update.take_front(split)), pool.subchain(update.drop_front(split)), middle}});
  const Expr result = pool.product({redone, factors.back()});
  pool.assume(result, chain->facts);
  return pool.scale(coefficient, pool.group(result));
}

/// Where scalars may merge, they go into a sum that has a rounded term, for the reason that
/// Pool::sum gives.
Expr RoundingRules::scale(Expr scalar, Expr expr) {
  if (divisions == Divisions::Stay || expr->kind != Kind::Sum ||
      !pool.hasRoundedTerm(expr->operands))
    return pool.product({scalar, expr});
  return pool.sum(
      llvm::map_to_vector(expr->operands, [&](Expr term) { return pool.scale(scalar, term); }));
}

Expr RoundingRules::multiply(Operation *op, la::Exprs inputs) {
  const Value result = op->getResult(0);
  if (!isa<ScaleOp>(op))
    divideSmallestFactors(inputs);
  if (inputs.size() > 1)
    keepScalings(inputs);
  if (isa<ScaleOp>(op))
    return scale(inputs.front(), inputs.back());
  keepScaledRows(inputs);
  keepGramFactors(result, inputs);
  keepTwins(inputs);
  const Expr product = reaches(result, Through::Products, isDifference)
                           ? multiplyInDifference(inputs)
                           : pool.product(inputs);
  return reaches(result, Through::Views, needsElements) ? applyInTurn(op, product) : product;
}

/// Never: reordering the terms of r - Q*(Q'*r), where r is a sum that is written out twice. The
/// correction must see the rounding errors of the terms before it, as it does if r has a name.
Expr RoundingRules::add(ArrayRef<Expr> terms) {
  la::Exprs earlier;
  for (const Expr term : terms) {
    const auto [coefficient, body] = pool.split(term);
    const auto isCorrected = [&](Expr factor) {
      return factor->kind == Kind::Sum && earlier.size() <= factor->operands.size() &&
             factor->shape == term->shape && factor == pool.sum(earlier);
    };
    const auto *found = body->kind == Kind::Product && !earlier.empty()
                            ? llvm::find_if(body->operands, isCorrected)
                            : body->operands.end();
    if (found == body->operands.end()) {
      earlier.push_back(term);
      continue;
    }
    const Expr rounded = pool.group(*found);
    la::Exprs factors(body->operands);
    std::ranges::replace(factors, *found, rounded);
    earlier = {rounded, pool.scale(coefficient, pool.product(factors, la::Inverses::Stay))};
  }
  return pool.sum(earlier);
}

/// Never: computing a value in one way for one use, and in another for the next, where a formula
/// measures or corrects its errors: the x of a residual or of a step of refinement, the first pass
/// of Gram-Schmidt, the gain in Joseph's form.
Expr RoundingRules::share(Value value, Expr expr) {
  if (!value.hasNUsesOrMore(2) || expr->isScalar())
    return expr;
  const Expr body = pool.split(expr).body;
  const auto isTerm = [&] { return reaches(value, Through::Views, llvm::IsaPred<SumOp>); };
  const auto isFactor = [&] { return reaches(value, Through::Views, multipliesTensors); };
  bool isRoundedOnce = false;
  if (body->kind != Kind::Operand && !solves(body) && isSubtractedFromItself(value) &&
      la::flatten(pool, body).sums()) {
    isRoundedOnce = true;
  } else if (body->kind == Kind::Sum) {
    isRoundedOnce = isTerm();
  } else if (solves(body)) {
    isRoundedOnce = isTerm() && isFactor() && reaches(value, Through::Products, isDifference);
  } else if (body->kind != Kind::Product) {
    isRoundedOnce = isFactor() && isCheapProduct(pool, body);
  } else if (!isThin(body)) {
    const bool isSolution = llvm::any_of(body->operands, solves);
    isRoundedOnce = body->isVector() || (isTerm() && isFactor()) ||
                    (isSolution && (reaches(value, Through::Views, needsElements) ||
                                    reaches(value, Through::Products, llvm::IsaPred<SumOp>)));
  }
  return isRoundedOnce ? pool.group(expr) : expr;
}

} // namespace texc::analysis
