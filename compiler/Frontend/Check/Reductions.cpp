#include "compiler/Frontend/Check/Reductions.h"

#include "dialects/Algebra/NameIndex.h"

using llvm::ArrayRef;
using llvm::StringRef;
using texc::algebra::Function;

namespace texc::frontend {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

class Reduction {
public:
  Reduction(MatrixAlgebra &algebra, const Shape &shape, ArrayRef<int64_t> kept, SMRange range)
      : algebra(algebra), builder(algebra.getBuilder()), whole{shape.extents}, kept(kept),
        range(range) {
    for (const auto &[dimension, extent] : llvm::enumerate(shape.extents)) {
      all.push_back(algebra::nameIndex(dimension));
      if (llvm::is_contained(kept, static_cast<int64_t>(dimension))) {
        remaining.push_back(all.back());
        result.extents.push_back(extent);
      } else {
        count = count * extent;
      }
    }
  }

  Value apply(StringRef function, Value array) {
    array = builder.recast(array, whole);
    if (function == "sum")
      return builder.einsum(array, all, remaining, result, range);
    if (function == "mean")
      return algebra.scale(algebra.reciprocal(builder.number(count, range)), apply("sum", array));
    if (function == "min")
      return algebra.negate(apply("max", algebra.negate(array)));
    if (function == "logsumexp")
      return logSumExp(array);
    const Shape stored = kept.empty() ? Shape{{Extent()}} : result;
    const Value reduced = builder.make<algebra::ReduceOp>(
        stored, range, builder.getArrayType(stored.extents),
        (function == "max" ? Function::Max : Function::Multiply).name, builder.asArray(array),
        kept);
    return kept.empty() ? builder.wrap(builder.asScalar(reduced), {}, range) : reduced;
  }

private:
  /// The largest element is taken out first, so that no exponential exceeds 1.
  Value logSumExp(Value array) {
    const auto call = [&](StringRef name, Value argument) {
      return algebra.apply(*algebra::findFunction(name), argument, range);
    };
    const Value shift = replaceExtremes(algebra, apply("max", array), /*mustBePositive=*/false, 0);
    const Value spread = kept.empty() ? shift : builder.einsum(shift, remaining, all, whole, range);
    const Value terms = call("exp", algebra.sum({array, algebra.negate(spread)}, range));
    return algebra.sum({shift, call("log", apply("sum", terms))}, range);
  }

  MatrixAlgebra &algebra;
  IrBuilder &builder;
  const Shape whole;
  ArrayRef<int64_t> kept;
  SMRange range;
  Shape result;
  algebra::IndexNames all;
  algebra::IndexNames remaining;
  /// Of the elements that go into one.
  Extent count;
};

} // namespace

Value reduce(MatrixAlgebra &algebra, StringRef function, Value array, ArrayRef<int64_t> kept,
             SMRange range) {
  if (!array || array.shape().rank() == 0)
    return array.at(range);
  return Reduction(algebra, array.shape(), kept, range).apply(function, array).at(range);
}

double getNeutralElement(StringRef function) {
  if (function == "sum" || function == "prod")
    return function == "prod" ? 1 : 0;
  return function == "min" ? infinity : -infinity;
}

Value replaceExtremes(MatrixAlgebra &algebra, Value value, bool mustBePositive, double otherwise) {
  const SMRange range = value.range;
  const auto number = [&](double each) { return algebra.getBuilder().number(each, range); };
  const Value size = algebra.apply(Function::Abs, value, range);
  Value isOrdinary = algebra.compare("<", {size, number(infinity)}, range);
  if (mustBePositive)
    isOrdinary =
        algebra.compare("and", {isOrdinary, algebra.compare(">", {size, number(0)}, range)}, range);
  return algebra.apply(Function::Where, {isOrdinary, value, number(otherwise)}, range);
}

} // namespace texc::frontend
