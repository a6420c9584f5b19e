#include "compiler/Transforms/Loops/NestBuilder.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <cmath>

using namespace mlir;
using texc::kernel::FoldKind;

namespace texc::loops {

/// A name on the kernel must not pass to every op of its loops.
static Location withoutName(Location location) {
  const auto name = dyn_cast<NameLoc>(location);
  return name ? withoutName(name.getChildLoc()) : location;
}

NestBuilder::NestBuilder(const OpBuilder &builder, Operation *kernel, bool isForGpu)
    : ImplicitLocOpBuilder(withoutName(kernel->getLoc()), builder), isForGpu(isForGpu) {
  step = nest::StepOp::create(*this, kernel->getResultTypes(),
                              cast<DestinationStyleOpInterface>(kernel).getDpsInits(),
                              cast<kernel::KernelOpInterface>(kernel).getStepAttr());
  open(step, {});
}

Value NestBuilder::constant(TypedAttr value) {
  Value &known = constants[value];
  if (!known) {
    const InsertionGuard guard(*this);
    setInsertionPointToStart(step.getBody());
    known = arith::ConstantOp::create(*this, value);
  }
  return known;
}

Value NestBuilder::index(int64_t number) { return constant(getIndexAttr(number)); }

Value NestBuilder::real(Type type, double number) { return constant(getFloatAttr(type, number)); }

Value NestBuilder::add(Value left, Value right) {
  const std::optional<int64_t> a = getConstantIntValue(left);
  const std::optional<int64_t> b = getConstantIntValue(right);
  if (a && b)
    return index(*a + *b);
  if (a == 0 || b == 0)
    return a == 0 ? right : left;
  return arith::AddIOp::create(*this, left, right);
}

Value NestBuilder::multiply(Value left, Value right) {
  const std::optional<int64_t> a = getConstantIntValue(left);
  const std::optional<int64_t> b = getConstantIntValue(right);
  if (a && b)
    return index(llvm::checkedMul(*a, *b).value_or(std::numeric_limits<int64_t>::max()));
  if (a == 0 || b == 1)
    return left;
  if (b == 0 || a == 1)
    return right;
  return arith::MulIOp::create(*this, left, right);
}

Value NestBuilder::product(ValueRange extents) {
  Value fixed = index(1);
  Value variable = index(1);
  for (const Value extent : extents) {
    Value &part = getConstantIntValue(extent) ? fixed : variable;
    part = multiply(part, extent);
  }
  return multiply(fixed, variable);
}

Value NestBuilder::advance(Value offset, Value stride, Value subscript) {
  // A stride of 0 belongs to an empty array. Dropping the subscript would leave its variable
  // unused, of which compilers warn.
  return add(offset, isZeroInteger(stride) ? subscript : multiply(stride, subscript));
}

Value NestBuilder::compare(arith::CmpIPredicate predicate, Value left, Value right) {
  return arith::CmpIOp::create(*this, predicate, left, right);
}

Value NestBuilder::times(Value left, Value right) {
  if (!left || !right)
    return left ? left : right;
  return arith::MulFOp::create(*this, left, right);
}

Value NestBuilder::narrow(Value value, Type type) {
  return value.getType() == type ? value : arith::TruncFOp::create(*this, type, value);
}

Value NestBuilder::recompute(Value value, function_ref<Value(Value)> compute) {
  IRMapping operands;
  for (const Value operand : value.getDefiningOp()->getOperands())
    operands.map(operand, compute(operand));
  Operation *copy = clone(*value.getDefiningOp(), operands);
  copy->setLoc(getLoc());
  return copy->getResult(0);
}

Value NestBuilder::extent(Value array, unsigned dimension) {
  const auto type = cast<ShapedType>(array.getType());
  if (!type.isDynamicDim(dimension))
    return index(type.getDimSize(dimension));
  if (isa<kernel::SparseType>(type))
    return nest::ExtentOp::create(*this, getIndexType(), array, dimension);
  return memref::DimOp::create(*this, array, index(dimension));
}

SmallVector<Value> NestBuilder::extents(Value array) {
  return llvm::map_to_vector(llvm::seq<unsigned>(cast<ShapedType>(array.getType()).getRank()),
                             [&](unsigned dimension) { return extent(array, dimension); });
}

Value NestBuilder::stride(Value array, unsigned dimension) {
  if (!kernel::isContiguous(array))
    return memref::ExtractStridedMetadataOp::create(*this, array).getStrides()[dimension];
  return product(ValueRange(extents(array)).take_front(dimension));
}

Value NestBuilder::view(Value array, Value offset, ValueRange sizes, ValueRange strides) {
  if (array.getDefiningOp<kernel::ViewOp>())
    offset = add(memref::ExtractStridedMetadataOp::create(*this, array).getOffset(), offset);
  return memref::ReinterpretCastOp::create(*this, array, getAsOpFoldResult(offset),
                                           getAsOpFoldResult(sizes), getAsOpFoldResult(strides));
}

Value NestBuilder::flatten(Value array) {
  if (auto type = cast<MemRefType>(array.getType());
      type.getRank() == 1 && type.isLastDimUnitStride())
    return array;
  return view(array, index(0), product(extents(array)), index(1));
}

Value NestBuilder::load(Value array, ValueRange subscripts) {
  return memref::LoadOp::create(*this, array, subscripts);
}

Value NestBuilder::local(const Twine &name, ArrayRef<int64_t> shape, Type element, bool zeroed) {
  return named(name,
               nest::LocalOp::create(*this, MemRefType::get(shape, element), Value(), zeroed));
}

bool NestBuilder::mayUseThreads() const {
  for (auto loop = step->getParentOfType<algebra::RepeatOp>(); loop;
       loop = loop->getParentOfType<algebra::RepeatOp>())
    if (loop.getParallel())
      return false;
  return !work || getConstantIntValue(work).value_or(leastParallelWork) >= leastParallelWork;
}

bool NestBuilder::announceThreads() {
  if (isForGpu)
    return true;
  if (!mayUseThreads())
    return false;
  if (work && !getConstantIntValue(work))
    nest::WorkOp::create(*this, work);
  return true;
}

Value NestBuilder::openLoop(const Twine &name, Value begin, Value end) {
  auto loop = scf::ForOp::create(*this, begin, end, index(1));
  setInsertionPointToStart(loop.getBody());
  return named(name, loop.getInductionVar());
}

Value NestBuilder::openRange(const Twine &name, Value count, bool parallel) {
  return parallel && announceThreads() ? openGrid(name.str(), count).front()
                                       : openLoop(name, index(0), count);
}

SmallVector<Value> NestBuilder::openGrid(ArrayRef<std::string> names, ValueRange counts) {
  if (counts.empty())
    return {};
  const SmallVector<Value> zeros(counts.size(), index(0));
  const SmallVector<Value> ones(counts.size(), index(1));
  auto loop = scf::ParallelOp::create(*this, zeros, counts, ones);
  setInsertionPointToStart(loop.getBody());
  for (auto [name, counter] : llvm::zip_equal(names, loop.getInductionVars()))
    named(name, counter);
  return loop.getInductionVars();
}

void NestBuilder::openIf(Value condition) {
  setInsertionPointToStart(
      scf::IfOp::create(*this, condition, /*withElseRegion=*/false).thenBlock());
}

ValueRange NestBuilder::openBody(Region &region, ArrayRef<Type> types,
                                 ArrayRef<std::string> names) {
  Block *body = createBlock(&region);
  for (auto [type, name] : llvm::zip(types, names))
    named(name, body->addArgument(type, getLoc()));
  setInsertionPoint(nest::YieldOp::create(*this, ValueRange()));
  return body->getArguments();
}

void NestBuilder::yield(Value value) {
  getInsertionBlock()->getTerminator()->setOperands(value);
  getInsertionBlock()->getParentOp()->getResult(0).setType(value.getType());
}

template <class Op>
Value NestBuilder::fillFold(Op fold, const std::string &name, function_ref<Value(Value)> term) {
  const InsertionGuard guard(*this);
  yield(term(open(fold, name).front()));
  return fold;
}

Value NestBuilder::sum(nest::Summation summation, const std::string &name, Value count,
                       function_ref<Value(Value)> term) {
  if (summation == nest::Summation::Threads && !announceThreads())
    summation = nest::Summation::Lanes;
  return fillFold(nest::SumOp::create(*this, getF64Type(), summation, count), name, term);
}

Value NestBuilder::maximum(bool parallel, const std::string &name, Value count,
                           function_ref<Value(Value)> term) {
  parallel = parallel && announceThreads();
  return fillFold(nest::MaximumOp::create(*this, getF64Type(), count, parallel), name, term);
}

Value NestBuilder::share(FoldKind kind, bool isAlong, const std::string &name, Value count,
                         function_ref<Value(Value)> term) {
  if (kind == FoldKind::Max)
    return maximum(!isAlong, name, count, term);
  if (kind == FoldKind::Add)
    return sum(isAlong ? nest::Summation::Row : nest::Summation::Threads, name, count, term);
  return fillFold(nest::ProductOp::create(*this, getF64Type(), count, !isAlong), name, term);
}

Value NestBuilder::startFold(FoldKind kind, Type type, int64_t length, Value used) {
  constexpr std::array names{"sum", "largest", "product"};
  const Value totals =
      local(names.at(static_cast<size_t>(kind)), ArrayRef(length).take_front(used ? 1 : 0), type,
            kind == FoldKind::Add);
  if (kind == FoldKind::Add)
    return totals;
  const InsertionGuard guard(*this);
  const Value neutral = real(type, kind == FoldKind::Max ? -HUGE_VAL : 1);
  if (used)
    memref::StoreOp::create(*this, neutral, totals, openRange("lane", used));
  else
    memref::StoreOp::create(*this, neutral, totals);
  return totals;
}

void NestBuilder::combine(FoldKind kind, Value term, Value totals, ValueRange at) {
  if (kind == FoldKind::Add) {
    nest::AddOp::create(*this, term, totals, at);
    return;
  }
  const Value old = load(totals, at);
  memref::StoreOp::create(
      *this, kind == FoldKind::Max ? arith::MaximumFOp::create(*this, old, term) : times(old, term),
      totals, at);
}

Value named(const Twine &name, Value value) {
  nest::setName(value, name);
  return value;
}

bool isConstant(Value scalar, double number) {
  FloatAttr constant;
  return matchPattern(scalar, m_Constant(&constant)) && constant.getValueAsDouble() == number;
}

} // namespace texc::loops
