// Builds one call of the runtime. texc/c/kernels.h and texc/c/sparse_kernels.h have the other side
// of each convention.
#pragma once

#include "dialects/Kernel/KernelOps.h"

namespace texc::conversion {

class Call {
public:
  explicit Call(mlir::ImplicitLocOpBuilder &builder);

  void addScalar(mlir::Value scalar) { arguments.push_back(scalar); }
  void addInteger(int64_t number);
  /// An array of any rank.
  void addTensor(mlir::Value array);
  /// An operand as the vector or matrix that its access presents.
  mlir::Value createView(const kernel::Operand &operand, size_t rank);
  void addView(const kernel::Operand &operand, size_t rank);
  /// A row-major tensor with each group of its indices fused into one dimension.
  void addFused(const kernel::IndexedArray &array, llvm::ArrayRef<algebra::IndexNames> groups);
  /// Scalars, as a vector.
  void addVector(mlir::Type element, mlir::ValueRange elements);
  mlir::LogicalResult addString(llvm::StringRef text);

  /// The two arguments with which a call for a sparse tensor starts.
  void addWidthAndHandle(mlir::Value tensor);
  void addWidth(mlir::Value tensor);
  void addHandle(mlir::Value tensor);
  void addFormat(kernel::LayoutAttr layout, std::optional<kernel::SparseOrdering> ordering = {});

  // These make the call. They fail if the name of its function is taken.

  /// Calls a reduction and returns its value.
  mlir::FailureOr<mlir::Value> reduce(llvm::StringRef kernel, mlir::Type element);
  /// Calls any other kernel and checks its status. The value is null.
  mlir::FailureOr<mlir::Value> run(llvm::StringRef kernel, mlir::Type element,
                                   llvm::StringRef subject = {});
  /// Runs a kernel whose last parameter receives a vector of `lent`, and returns that vector.
  mlir::FailureOr<mlir::Value> borrow(llvm::StringRef kernel, mlir::Type element, mlir::Type lent);
  /// Calls a plain C function, and returns its result if it has one.
  mlir::FailureOr<mlir::Value> callPlain(llvm::StringRef name, mlir::TypeRange results);

private:
  struct Axis {
    mlir::Value extent;
    mlir::Value stride;
  };

  mlir::Value index(int64_t number);
  mlir::Value createStrided(mlir::Value base, mlir::Value offset, llvm::ArrayRef<Axis> axes);
  template <class Op>
  Op findOrAdd(llvm::StringRef name, llvm::function_ref<Op()> create);
  mlir::LogicalResult rejectSymbol(llvm::StringRef name);
  mlir::LogicalResult declare(llvm::StringRef name, mlir::FunctionType type, bool hasCInterface);
  mlir::FailureOr<mlir::Value> emit(llvm::StringRef kernel, mlir::Type element, mlir::Type result);

  mlir::ImplicitLocOpBuilder &builder;
  mlir::Operation *table;
  llvm::SmallVector<mlir::Value> arguments;
  /// The positions of the arguments that may have any rank.
  llvm::SmallVector<size_t> unranked;
};

/// The function that `builder` is in.
mlir::Operation *getFunction(const mlir::OpBuilder &builder);

/// A `memref.alloca` at the start of the function. Within a loop it would grow the stack.
mlir::Value allocateOnStack(mlir::ImplicitLocOpBuilder &builder, mlir::MemRefType type);

/// A new sparse tensor, or its factors, whose handle lives as long as the function runs.
mlir::FailureOr<mlir::Value> createSparse(mlir::ImplicitLocOpBuilder &builder, mlir::Type type);

} // namespace texc::conversion
