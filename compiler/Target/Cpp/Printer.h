// What the printer of an op works with.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Target/Cpp/Expression.h"
#include "compiler/Target/Cpp/Identifiers.h"
#include "compiler/Target/Cpp/Writer.h"

#include "mlir/IR/Operation.h"

#include <functional>
#include <set>

namespace texc::cpp {

class PrinterTable;

/// The state of one function's body. Every memref is a contiguous column-major `texc::View`, and
/// is declared, like the comment on a kernel's step, before the kernel's printer runs.
class Printer {
public:
  Printer(mlir::Operation *function, const PrinterTable &table) : extents(function), table(table) {}

  Writer out;
  Identifiers names;
  const analysis::ExtentAnalysis extents;
  /// The `texc::Convergence` that the function returns; empty if no loop has an `until`.
  std::string convergence;

  /// Runs the printer of an op.
  void print(mlir::Operation *op);

  /// Has the source include `header`, such as `<cmath>`. It always includes the whole runtime.
  void include(llvm::StringRef header) { includes.insert(header.str()); }
  const std::set<std::string> &getIncludes() const { return includes; }

  /// Says that a memref is the view `name` or, if `reversed`, its transpose.
  void bindArray(mlir::Value array, std::string name, llvm::ArrayRef<Expression> shape,
                 bool reversed = false);
  void bindScalar(mlir::Value value, Expression expression);
  /// Declares a variable for a scalar, named after `hint`, and binds the scalar to it.
  void defineScalar(mlir::Value value, llvm::StringRef hint, const Expression &initializer);
  /// The same for a variable that later statements assign.
  void defineVariable(mlir::Value value, llvm::StringRef hint, const Expression &initializer);
  /// Binds a sparse result to the output that it is stored in, or else to a variable that this
  /// declares and that keeps its memory between calls. Returns the variable.
  std::string defineSparse(mlir::Value value, llvm::StringRef hint);
  /// Says that a sparse value is the variable `name`, which knows its run-time extents.
  void bindSparse(mlir::Value value, const std::string &name);

  /// A float or an `index`.
  Expression scalar(mlir::Value value) const;
  /// The `texc::View` of a memref, with its dimensions reversed if `transposed`.
  std::string view(mlir::Value array, bool transposed = false) const;
  /// The variable behind a memref. `variable[offset]` and `variable.data()` suit either layout.
  std::string variable(mlir::Value array) const;
  Expression extent(mlir::Value array, unsigned dimension) const;
  Expression stride(mlir::Value array, unsigned dimension) const;
  Expression size(mlir::Value array) const;
  /// The number of elements at the extents that were planned for.
  double estimateSize(mlir::Value array) const;
  /// `A[i + 30 * j]`, given one subscript for each dimension.
  Expression element(mlir::Value array, llvm::ArrayRef<Expression> subscripts) const;

  /// Opens `for (texc::Index counter = begin; counter < end; counter += step)`.
  void openLoop(llvm::StringRef counter, const Expression &begin, const Expression &end,
                int64_t step = 1);
  /// Opens a `texc::parallelFor` over [0, count). `closeParallelLoop` ends it.
  void openParallelLoop(llvm::StringRef counter, const Expression &count);
  void closeParallelLoop() { out.close(");"); }

private:
  void define(mlir::Value value, llvm::StringRef qualifier, llvm::StringRef hint,
              const Expression &initializer);

  struct Array {
    std::string name;
    llvm::SmallVector<Expression> extents;
    bool reversed;
  };

  const PrinterTable &table;
  std::set<std::string> includes;
  llvm::DenseMap<mlir::Value, Array> arrays;
  llvm::DenseMap<mlir::Value, Expression> scalars;
};

/// `float`, `double`, `std::int32_t` or `texc::Index`, for a scalar or for a memref's elements.
std::string elementType(mlir::Type type);

/// `texc::Sparse<double, 2>`
std::string sparseType(llvm::StringRef element, size_t rank, bool wide);

/// A name for one of a kernel's results, from its step.
std::string resultName(mlir::Operation *op, unsigned position);

/// The printer of each op.
class PrinterTable {
public:
  using Print = std::function<void(Printer &, mlir::Operation *)>;

  template <class Op>
  void add(void (*print)(Printer &, Op)) {
    printers[Op::getOperationName()] = [print](Printer &printer, mlir::Operation *op) {
      print(printer, mlir::cast<Op>(op));
    };
  }

  void add(llvm::StringRef opName, Print print) { printers[opName] = std::move(print); }

  /// Empty if the op has no printer.
  Print lookup(mlir::Operation *op) const;

private:
  llvm::StringMap<Print> printers;
};

void addContractionPrinters(PrinterTable &table);
void addMapPrinter(PrinterTable &table);
void addScalarPrinters(PrinterTable &table);
void addSparsePrinters(PrinterTable &table);
/// Prints the statements that follow the entry checks.
void printBody(Printer &printer, mlir::Block &body);
/// The printer of every op with a `kernel::CallInterface`.
void printCall(Printer &printer, mlir::Operation *op);

} // namespace texc::cpp
