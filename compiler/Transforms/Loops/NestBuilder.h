// Builds the body of a `nest.step`.
#pragma once

#include "dialects/Algebra/ElementTypes.h"
#include "dialects/Kernel/KernelOps.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace texc::loops {

/// The members that `open` an op leave the builder in its body. An `InsertionGuard` closes it.
class NestBuilder : public mlir::ImplicitLocOpBuilder {
public:
  /// Opens a step for `kernel`, where `builder` stands.
  NestBuilder(const mlir::OpBuilder &builder, mlir::Operation *kernel, bool isForGpu);

  /// A nest for a GPU is one grid at most, whose body starts with one nest of folds at most.
  const bool isForGpu;

  nest::StepOp getStep() const { return step; }

  mlir::Value index(int64_t number);
  mlir::Value real(mlir::Type type, double number);

  // Arithmetic on `index` values. Constants are folded, and operands keep their order.
  mlir::Value add(mlir::Value left, mlir::Value right);
  mlir::Value multiply(mlir::Value left, mlir::Value right);
  /// The product of `extents`, with the fixed ones as one leading constant.
  mlir::Value product(mlir::ValueRange extents);
  /// offset + stride * subscript
  mlir::Value advance(mlir::Value offset, mlir::Value stride, mlir::Value subscript);
  mlir::Value compare(mlir::arith::CmpIPredicate predicate, mlir::Value left, mlir::Value right);

  /// A product of elements. A null factor stands for 1.
  mlir::Value times(mlir::Value left, mlir::Value right);
  /// `value`, rounded to `type` if that is narrower.
  mlir::Value narrow(mlir::Value value, mlir::Type type);
  /// A copy of the op that gives `value`, on what `compute` makes of its operands.
  mlir::Value recompute(mlir::Value value, llvm::function_ref<mlir::Value(mlir::Value)> compute);

  /// Of a memref or a sparse tensor.
  mlir::Value extent(mlir::Value array, unsigned dimension);
  llvm::SmallVector<mlir::Value> extents(mlir::Value array);
  /// Of a column-major array, or of a part of one.
  mlir::Value stride(mlir::Value array, unsigned dimension);
  /// A view of such an array, from an offset after its first element. Constants go into its type.
  mlir::Value view(mlir::Value array, mlir::Value offset, mlir::ValueRange sizes,
                   mlir::ValueRange strides);
  /// A contiguous array as a vector.
  mlir::Value flatten(mlir::Value array);
  mlir::Value load(mlir::Value array, mlir::ValueRange subscripts = {});
  /// A `nest.local` of a static shape.
  mlir::Value local(const llvm::Twine &name, llvm::ArrayRef<int64_t> shape, mlir::Type element,
                    bool zeroed = true);

  /// Says how much the step does, in elements of a simple map. Threads then take a `parallel` loop
  /// or sum only if that repays them.
  void setWork(mlir::Value amount) { work = amount; }
  /// False if the work is known to be little, or if threads already share a loop around the step.
  bool mayUseThreads() const;

  /// Returns the counter.
  mlir::Value openLoop(const llvm::Twine &name, mlir::Value begin, mlir::Value end);
  /// A loop over [0, count), which threads share if it is `parallel`.
  mlir::Value openRange(const llvm::Twine &name, mlir::Value count, bool parallel = false);
  /// Loops that threads share all together, outermost first. Returns the counters.
  llvm::SmallVector<mlir::Value> openGrid(llvm::ArrayRef<std::string> names,
                                          mlir::ValueRange counts);
  void openIf(mlir::Value condition);
  /// Gives a new op of the nest dialect its body, and returns the arguments.
  template <class Op>
  mlir::ValueRange open(Op op, llvm::ArrayRef<std::string> names) {
    return openBody(op.getRegion(), op.getArgumentTypes(), names);
  }
  /// Makes `value` the result of the op whose body the builder is in.
  void yield(mlir::Value value);
  /// The sum of `term(counter)` over [0, count).
  mlir::Value sum(nest::Summation summation, const std::string &name, mlir::Value count,
                  llvm::function_ref<mlir::Value(mlir::Value)> term);
  /// Their maximum.
  mlir::Value maximum(bool parallel, const std::string &name, mlir::Value count,
                      llvm::function_ref<mlir::Value(mlir::Value)> term);
  /// Either of those or a product, for the threads of a GPU. `isAlong` says that its terms are
  /// neighbours in memory, and otherwise those of neighbouring results are.
  mlir::Value share(kernel::FoldKind kind, bool isAlong, const std::string &name, mlir::Value count,
                    llvm::function_ref<mlir::Value(mlir::Value)> term);

  /// A local scalar with the total of no terms, or an array of `length` whose first `used` have it.
  mlir::Value startFold(kernel::FoldKind kind, mlir::Type type, int64_t length = 0,
                        mlir::Value used = {});
  /// Takes a term into one of those totals.
  void combine(kernel::FoldKind kind, mlir::Value term, mlir::Value totals,
               mlir::ValueRange at = {});

private:
  /// Whether threads may take the next op, before which this then states the work.
  bool announceThreads();
  mlir::ValueRange openBody(mlir::Region &region, llvm::ArrayRef<mlir::Type> types,
                            llvm::ArrayRef<std::string> names);
  /// Makes `term(counter)` the body of a new sum, maximum or product.
  template <class Op>
  mlir::Value fillFold(Op fold, const std::string &name,
                       llvm::function_ref<mlir::Value(mlir::Value)> term);
  mlir::Value constant(mlir::TypedAttr value);

  nest::StepOp step;
  mlir::Value work;
  llvm::DenseMap<mlir::Attribute, mlir::Value> constants;
};

/// With less work, waking the threads costs about as much as they save. The runtime has the same
/// number, for work that depends on run-time sizes.
inline constexpr int64_t leastParallelWork = 1 << 16;

/// Names `value` and returns it.
mlir::Value named(const llvm::Twine &name, mlir::Value value);

/// Whether `scalar` is the floating-point constant `number`.
bool isConstant(mlir::Value scalar, double number);

/// Whether sums of this type lose too many digits when they get long, and so go on in f64.
inline bool isNarrow(mlir::Type element) { return algebra::getElementInfo(element).isSingle; }

} // namespace texc::loops
