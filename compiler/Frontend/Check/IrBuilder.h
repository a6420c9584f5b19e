// Builds the ops of one function, and keeps beside each value what checking needs.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Frontend/Shape.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace texc::frontend {

/// A value of the IR and the text that it stands for. Without one, an error has been reported.
///
/// The ops choose the types of their results, and take a product of one column to be a vector. So
/// `ir` may have any type that conforms to the shape, and is converted where that matters.
class Value {
public:
  Value() = default;

  explicit operator bool() const { return ir != nullptr; }
  const Shape &shape() const { return *knownShape; }
  /// The same value, for other text.
  Value at(SMRange text) const { return {ir, knownShape, text}; }
  /// "`A` is a matrix of 3 x 4"
  std::string describe() const;
  /// The number that it is, if it is a constant scalar.
  std::optional<double> getNumber() const;

  mlir::Value ir;
  SMRange range;

private:
  friend class IrBuilder;
  Value(mlir::Value ir, const Shape *shape, SMRange range)
      : ir(ir), range(range), knownShape(shape) {}

  const Shape *knownShape = nullptr;
};

bool allPresent(llvm::ArrayRef<Value> values);

/// Checks nothing. After an error the IR need not be valid, and is thrown away.
class IrBuilder : public mlir::OpBuilder {
public:
  /// `sources` gives the locations; without it they are unknown.
  IrBuilder(mlir::MLIRContext &context, ElementType elementType, const Diagnostics *sources);

  mlir::func::FuncOp getFunction() const { return function; }
  mlir::OwningOpRef<mlir::ModuleOp> takeModule() { return std::move(module); }
  mlir::Location locate(SMRange range);
  /// Until the guard ends, ops go before the open loops, where every later op can see them.
  [[nodiscard]] InsertionGuard leaveLoops();

  Value wrap(mlir::Value ir, const Shape &shape, SMRange range);
  template <typename Op, typename... Arguments>
  Value make(const Shape &shape, SMRange range, Arguments &&...arguments) {
    return wrap(Op::create(*this, locate(range), std::forward<Arguments>(arguments)...), shape,
                range);
  }
  /// Gives the op of `value` the user's name for it, unless it has one.
  void setName(Value value, llvm::StringRef name);

  mlir::Type getElementType() const { return element; }
  /// With a dimension for each extent.
  mlir::Type getArrayType(llvm::ArrayRef<Extent> extents) const;
  mlir::Type getMatrixType(const Shape &shape) const;
  /// As the matrix ops would type a result of this shape.
  mlir::Type getResultType(const Shape &shape) const;

  mlir::Value convert(Value value, mlir::Type type);
  mlir::Value asScalar(Value value) { return convert(value, element); }
  mlir::Value asArray(Value value) { return convert(value, getArrayType(value.shape().extents)); }
  mlir::Value asMatrix(Value value) { return convert(value, getMatrixType(value.shape())); }
  /// Anything but a scalar.
  mlir::Value asTensor(Value value);
  /// With one type for all.
  llvm::SmallVector<mlir::Value> asAlike(llvm::ArrayRef<Value> values);

  /// Operands and the variables of loops hold a row vector as a column.
  Value load(mlir::Value stored, const Shape &shape, SMRange range);
  mlir::Value store(Value value);

  /// Stands for a value that is defined later, as an input is once the signature is known.
  Value createPlaceholder(const Shape &shape, SMRange range);
  /// An `index`. That of a run-time size is a placeholder.
  mlir::Value getSize(const Extent &extent, SMRange range);
  /// Those of the extents that are not fixed.
  llvm::SmallVector<mlir::Value> getSizes(llvm::ArrayRef<Extent> extents, SMRange range);
  /// Says what a name with parentheses stands for in formulas, from here to the end of the block.
  void defineSize(llvm::StringRef name, mlir::Value index) { sizes[name] = index; }
  /// Forgets the sizes that have their values in `block`, which has ended.
  void forgetSizes(mlir::Block *block);
  /// A scalar as a name for formulas. The call fails unless it is a whole number.
  Extent toWholeNumber(Value scalar, const std::string &label);
  /// The call fails with `message` unless `smaller` is at most `larger`.
  void require(const Extent &smaller, const Extent &larger, const std::string &message,
               SMRange range);
  /// Null unless `getSize` has been asked for it.
  mlir::Value findSize(llvm::StringRef name) const { return sizes.lookup(name); }

  Value number(double value, SMRange range);
  /// An extent as a scalar.
  Value number(const Extent &extent, SMRange range);
  /// The same, for one that the user has written as a name.
  Value number(const Extent &extent, const ast::Name &written);
  Value identity(const Shape &shape, SMRange range);
  Value zero(const Shape &shape, SMRange range);
  Value ones(const Shape &shape, SMRange range);
  /// The column 1, 2, ..., `count`.
  Value positions(const Extent &count, SMRange range);

  /// The same elements in a conforming shape, or a row vector as a column, or the reverse.
  Value recast(Value value, const Shape &shape);
  Value transpose(Value value, SMRange range);
  /// `properties` may be null.
  Value assume(Value value, algebra::PropertiesAttr properties);
  Value assume(Value value, algebra::Property property);
  /// `shape` has an extent for each index of `result`.
  Value einsum(llvm::ArrayRef<Value> inputs, llvm::ArrayRef<algebra::IndexNames> indices,
               const algebra::IndexNames &result, const Shape &shape, SMRange range);

private:
  mlir::Value computeSize(const algebra::SizeFormula &formula, SMRange range);

  const Diagnostics *sources;
  mlir::Type element;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::func::FuncOp function;
  /// A deque, because the values point into it.
  std::deque<Shape> shapes;
  /// The run-time sizes and the formulas in them.
  llvm::StringMap<mlir::Value> sizes;
  llvm::StringMap<Value> sizesAsScalars;
  /// The names that `toWholeNumber` has given.
  llvm::DenseMap<mlir::Value, std::string> wholeNumbers;
  unsigned wholeNumberCount = 0;
};

} // namespace texc::frontend
