#include "compiler/Analysis/Remarks.h"
#include "compiler/Conversion/LinalgToAlgebra/Polynomial.h"
#include "compiler/Conversion/Passes.h"
#include "compiler/Conversion/Tensors.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace texc::algebra;
using mlir::sparse_tensor::ConvertOp;

namespace texc::conversion {

#define GEN_PASS_DEF_RAISELINALGPASS
#include "compiler/Conversion/Passes.h.inc"

namespace {

RankedTensorType typeOf(Value tensor) { return cast<RankedTensorType>(tensor.getType()); }

/// The scalar that `tensor` is filled with, or null.
Value findFiller(Value tensor) {
  auto fill = tensor.getDefiningOp<linalg::FillOpInterface>();
  return fill && fill.value().getType() == getElementTypeOrSelf(tensor) ? fill.value() : Value();
}

/// An empty sparse tensor is zero, and an empty dense one may be taken for anything.
bool isZero(Value tensor) {
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    return isZero(cast.getSource());
  const Value filler = findFiller(tensor);
  return tensor.getDefiningOp<tensor::EmptyOp>() ||
         matchPattern(filler ? filler : tensor, m_AnyZeroFloat());
}

/// Raises one op. The algebra dialect has no rank-0 tensors and no encodings, and all of an index's
/// extents are static or none is, so operands and result may need adapting.
class Raiser {
public:
  Raiser(linalg::LinalgOp op, PatternRewriter &rewriter)
      : op(op), rewriter(rewriter), location(op.getLoc()),
        element(getElementTypeOrSelf(op->getResult(0))), destination(op->getNumOperands() - 1) {
    for (auto [operand, map] : llvm::zip_equal(op->getOperands(), op.getIndexingMapsArray())) {
      indices.emplace_back();
      for (unsigned dimension = 0; dimension < map.getNumResults(); ++dimension)
        indices.back().push_back(nameOf(map.getDimPosition(dimension)));
      if (isa<TensorType>(operand.getType()))
        learnExtents(indices.back(), typeOf(lookThroughAdapters(operand)).getShape(), extents);
    }
    operands.resize(indices.size());
  }

  void raise(const Polynomial &polynomial) {
    const Value old = op->getOperand(destination);
    Value sum;
    // Always safe: adding zero is exact.
    if (polynomial.accumulates && !isZero(old))
      sum = build(findFiller(old) ? Term{.scalars = {findFiller(old)}}
                                  : Term{.operands = {destination}});
    const Value result = adaptResult(add(sum, polynomial.terms));
    redirectExtents(result);
    replaceAndTidy(rewriter, op, result);
  }

private:
  /// The extents that are static.
  using Extents = llvm::StringMap<int64_t>;

  static std::string nameOf(unsigned loop) {
    constexpr StringLiteral letters = "ijklmnpqrstuvw";
    return loop < letters.size() ? letters.substr(loop, 1).str() : "i" + std::to_string(loop);
  }

  static void learnExtents(const IndexNames &names, ArrayRef<int64_t> shape, Extents &extents) {
    for (auto [name, extent] : llvm::zip_equal(names, shape))
      if (ShapedType::isStatic(extent))
        extents[name] = extent;
  }

  Type getType(const IndexNames &names, const Extents &known) const {
    SmallVector<int64_t> shape;
    for (const std::string &name : names)
      shape.push_back(known.contains(name) ? known.at(name) : ShapedType::kDynamic);
    return shape.empty() ? element : RankedTensorType::get(shape, element);
  }

  /// The value before `adaptResult`, if `tensor` is the result of a raised op.
  static Value lookThroughAdapters(Value tensor) {
    if (auto convert = tensor.getDefiningOp<ConvertOp>(); convert && isEncoded(tensor.getType()))
      if (auto sparse = convert.getSource().getDefiningOp<SparseOp>())
        return sparse.getInput();
    auto cast = tensor.getDefiningOp<tensor::CastOp>();
    return cast && tensor::canFoldIntoConsumerOp(cast) && !isEncoded(tensor.getType())
               ? cast.getSource()
               : tensor;
  }

  /// `value` with more of its extents static. A cast would hide from the planners how it is
  /// computed, so an op that nothing else reads takes the new type itself.
  Value refine(Value value, Type type, bool isPrivate) {
    if (value.getType() == type)
      return value;
    Operation *source = value.getDefiningOp();
    auto einsum = dyn_cast_if_present<EinsumOp>(source);
    const bool isOurs =
        einsum ? einsum.getSizes().empty()
               : isa_and_present<SumOp, ScaleOp>(source) ||
                     (isa_and_present<TransposeOp>(source) &&
                      typeOf(source->getOperand(0)).getRank() == typeOf(value).getRank());
    if (!isOurs || !isPrivate || !value.hasOneUse() || source->getBlock() != op->getBlock())
      return tensor::CastOp::create(rewriter, location, type, value);

    const OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(source);
    const ArrayRef<int64_t> shape = cast<ShapedType>(type).getShape();
    const auto wanted = [&](OpOperand &input) -> Type {
      if (isa<TransposeOp>(source))
        return RankedTensorType::get(llvm::to_vector(llvm::reverse(shape)), element);
      if (!einsum)
        return type;
      const IndexNames names = einsum.getInputNames(input.getOperandNumber());
      Extents known;
      learnExtents(names, typeOf(input.get()).getShape(), known);
      learnExtents(einsum.getResultNames(), shape, known);
      return getType(names, known);
    };
    rewriter.modifyOpInPlace(source, [&] {
      for (OpOperand &input : source->getOpOperands())
        if (isa<TensorType>(input.get().getType()))
          input.set(refine(input.get(), wanted(input), true));
      value.setType(type);
    });
    return value;
  }

  Value adaptOperand(unsigned position) {
    const Value given = op->getOperand(position);
    if (indices[position].empty())
      return rewriter.createOrFold<tensor::ExtractOp>(location, given, ValueRange());
    const Value value = lookThroughAdapters(given);
    const Type type = getType(indices[position], extents);
    if (!isEncoded(value.getType()))
      return refine(value, type, given.hasOneUse() && !isEncoded(given.getType()));
    const Value plain = ConvertOp::create(rewriter, location, typeOf(value).dropEncoding(), value);
    return SparseOp::create(rewriter, location, type, refine(plain, type, false));
  }

  Value getOperand(unsigned position) {
    if (!operands[position])
      operands[position] = adaptOperand(position);
    return operands[position];
  }

  Value adaptResult(Value value) {
    const RankedTensorType type = typeOf(op->getResult(0));
    if (type.getRank() == 0)
      return tensor::FromElementsOp::create(rewriter, location, type, value);
    if (type.getEncoding())
      return ConvertOp::create(rewriter, location, type,
                               SparseOp::create(rewriter, location, value.getType(), value));
    return value.getType() == type ? value
                                   : tensor::CastOp::create(rewriter, location, type, value);
  }

  /// The product of `inputs`, summed and broadcast to the result's indices.
  Value contract(ArrayRef<Value> inputs, ArrayRef<IndexNames> names) {
    const IndexNames &result = indices[destination];
    const Type type = getType(result, extents);
    if (inputs.size() == 1 && names[0] == result)
      return inputs[0];
    if (inputs.size() == 1 && result.size() == 2 && llvm::equal(names[0], llvm::reverse(result)))
      return TransposeOp::create(rewriter, location, type, inputs[0]);
    SmallVector<Value> sizes;
    for (auto [dimension, name] : llvm::enumerate(result))
      if (!extents.contains(name) && llvm::none_of(names, [&](const IndexNames &list) {
            return llvm::is_contained(list, name);
          }))
        sizes.push_back(createExtent(rewriter, location, op->getOperand(destination), dimension));
    return EinsumOp::create(rewriter, location, type, inputs, names, result, sizes);
  }

  /// `sum` may be null.
  Value add(Value sum, ArrayRef<Term> terms) {
    for (const Term &term : terms) {
      const Value value = build(term);
      sum = sum ? SumOp::create(rewriter, location, ValueRange{sum, value}) : value;
    }
    return sum;
  }

  Value build(const Term &term) {
    SmallVector<Value> scalars(term.scalars.begin(), term.scalars.end());
    SmallVector<Value> inputs;
    SmallVector<IndexNames> names;
    for (const unsigned position : term.operands) {
      (indices[position].empty() ? scalars : inputs).push_back(getOperand(position));
      if (!indices[position].empty())
        names.push_back(indices[position]);
    }
    if (!term.bracket.empty()) {
      const Value sum = add({}, term.bracket);
      inputs.push_back(
          term.function ? ElementwiseOp::create(rewriter, location, *term.function, sum) : sum);
      names.push_back(indices[destination]);
    }
    if (term.constant != 1 || (inputs.empty() && scalars.empty()))
      scalars.push_back(arith::ConstantOp::create(rewriter, location,
                                                  rewriter.getFloatAttr(element, term.constant)));
    if (inputs.empty()) {
      inputs.push_back(scalars.pop_back_val());
      names.emplace_back();
    }
    Value value = contract(inputs, names);
    for (const Value scalar : scalars)
      value = ScaleOp::create(rewriter, location, value.getType(), scalar, value);
    return value;
  }

  void redirectExtents(Value result) {
    for (Operation *user : llvm::to_vector(op->getUsers()))
      if (auto dim = dyn_cast<tensor::DimOp>(user))
        if (const std::optional<int64_t> position = dim.getConstantIndex();
            position && *position >= 0 && *position < typeOf(result).getRank()) {
          rewriter.setInsertionPoint(dim);
          rewriter.replaceOp(dim, createExtent(rewriter, dim.getLoc(), result, *position));
        }
  }

  linalg::LinalgOp op;
  PatternRewriter &rewriter;
  Location location;
  Type element;
  unsigned destination;
  /// For each operand of `op`, its indices and, once it is needed, its adapted value.
  SmallVector<IndexNames> indices;
  SmallVector<Value> operands;
  Extents extents;
};

/// Fills and copies say where values are stored, which is the host's business.
bool onlyMovesData(linalg::LinalgOp op, const Polynomial &polynomial) {
  if (polynomial.accumulates || polynomial.terms.size() > 1 ||
      !polynomial.terms.front().bracket.empty())
    return false;
  const Term &term = polynomial.terms.front();
  const SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  return term.operands.empty() || (term.operands.size() == 1 && term.constant == 1 &&
                                   term.scalars.empty() && maps[term.operands[0]] == maps.back());
}

bool isAdapter(Operation *op) { return isa_and_present<tensor::CastOp, ConvertOp>(op); }

bool isRaised(Value value) {
  Operation *op = value.getDefiningOp();
  return isAdapter(op) ? isRaised(op->getOperand(0)) : isa_and_present<IndexedOpInterface>(op);
}

bool willBeRaised(Operation *op) {
  if (isAdapter(op))
    return llvm::any_of(op->getUsers(), willBeRaised);
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return isa<IndexedOpInterface>(op);
  const auto read = readPolynomial(structured);
  const auto *polynomial = std::get_if<Polynomial>(&read);
  return polynomial && !onlyMovesData(structured, *polynomial) && !polynomial->appliesFunction();
}

/// No order can improve on such an op, and raising would forget the order of its loops.
bool isLone(linalg::LinalgOp op, const Polynomial &polynomial) {
  if (polynomial.appliesFunction())
    return true;
  return polynomial.terms.size() == 1 && polynomial.terms.front().operands.size() <= 2 &&
         llvm::none_of(op->getOperands(), isRaised) && llvm::none_of(op->getUsers(), willBeRaised);
}

struct RaiseStructuredOp : OpInterfaceRewritePattern<linalg::LinalgOp> {
  RaiseStructuredOp(MLIRContext *context, bool skipLone) : Base(context), skipLone(skipLone) {}

  LogicalResult matchAndRewrite(linalg::LinalgOp op, PatternRewriter &rewriter) const override {
    const auto read = readPolynomial(op);
    const auto *polynomial = std::get_if<Polynomial>(&read);
    if (polynomial && onlyMovesData(op, *polynomial))
      return failure();
    StringRef obstacle = polynomial ? "" : std::get<StringRef>(read);
    if (polynomial && skipLone && isLone(op, *polynomial))
      obstacle = "there is nothing to reorder it with";
    analysis::reportDecision(
        op, obstacle.empty() ? analysis::Outcome::Passed : analysis::Outcome::Missed, "Raise",
        {{"Op", op->getName().getStringRef().str()}, {"Reason", obstacle.str()}});
    if (!obstacle.empty())
      return failure();
    Raiser(op, rewriter).raise(*polynomial);
    return success();
  }

  bool skipLone;
};

struct RaiseLinalg : impl::RaiseLinalgPassBase<RaiseLinalg> {
  using Base::Base;

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populateRaiseLinalgPatterns(patterns, skipLone);
    applyInOrder(getOperation(), std::move(patterns));
  }
};

} // namespace

void populateRaiseLinalgPatterns(RewritePatternSet &patterns, bool skipLone) {
  patterns.add<RaiseStructuredOp>(patterns.getContext(), skipLone);
}

} // namespace texc::conversion
