// What the printer of an op works with.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Target/Cpp/Emit.h"
#include "compiler/Target/Cpp/Expression.h"
#include "compiler/Target/Cpp/Identifiers.h"
#include "compiler/Target/Cpp/Writer.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Operation.h"

#include <functional>
#include <set>

namespace texc::cpp {

class PrinterTable;

/// The state of one function's body. An argument or a workspace is a contiguous column-major
/// `texc::View`, and is declared, like the comment on a step, before the step's printer runs.
///
/// The virtual members print for a CPU. A target whose arrays are on a device overrides them.
class Printer {
public:
  /// How the elements of a memref are reached.
  struct Array {
    enum class Storage {
      /// `name[offset]` and `name.data()`
      Container,
      /// `name[offset]`, or `name[0]` for a scalar
      Pointer,
      /// `name[i][j]`, or `name` for a scalar
      Nested
    };

    std::string name;
    Storage storage = Storage::Container;
    llvm::SmallVector<Expression> extents = {};
    /// The variable is the transpose of the memref.
    bool reversed = false;
    /// For a view of the variable. Without strides, the memref is all of it.
    llvm::SmallVector<Expression> strides = {};
    Expression offset = Expression::integer(0);
    /// The variable itself has these strides.
    bool isVariable = false;
    /// The variable is a `texc::fixed::Ref`, and no `texc::View`. It is flat above rank 2.
    bool isFixed = false;
  };

  Printer(mlir::Operation *function, const PrinterTable &table);
  Printer(const Printer &) = delete;
  Printer &operator=(const Printer &) = delete;
  virtual ~Printer() = default;

  Writer out;
  Identifiers names;
  const analysis::ExtentAnalysis extents;
  /// The `texc::Convergence` that the function returns; empty if no loop has an `until`.
  std::string convergence;
  /// The function includes texc/fixed.hpp and no more of the runtime.
  bool isHeadersOnly = false;
  bool hasExceptions = true;
  /// The function has `hostedAttr`.
  const bool isHosted;
  /// The function or lambda that is being printed returns a `texc::Status`, and throws nothing.
  bool returnsStatus = false;
  /// Within a grouped loop: the variable of the group, and the type of its numbers.
  std::string group;
  std::string lanes;
  /// The `texc::fixed::Pivots` of the last factorization in an array.
  llvm::DenseMap<mlir::Value, std::string> pivots;

  /// The parameter that says where a device's work is queued; empty for a CPU.
  std::string stream;
  /// Within a loop whose passes a device takes all at once: the pass.
  mlir::Value batch;

  virtual bool isForDevice() const { return false; }
  /// What comes between the entry checks and the first step, and what follows the last.
  virtual void openBody(mlir::Block &body);
  virtual void closeBody(mlir::Block & /*body*/) {}
  /// Follows each step, loop or branch of the plan.
  virtual void closeStatement(mlir::Operation * /*op*/) {}
  /// A loop whose passes are independent. `printBody` prints the statements of one.
  virtual void printParallelLoop(algebra::RepeatOp loop, llvm::function_ref<void()> printBody);
  /// The function that takes a part of an array.
  virtual std::string spellSlice() const { return "texc::slice"; }
  /// A view of a block of the workspace.
  virtual std::string spellWorkspace(uint64_t block, mlir::Type element,
                                     llvm::ArrayRef<std::string> shape) const;
  /// Calls the runtime's `name` for `op`, and binds the scalar that it may return.
  virtual void printKernel(mlir::Operation *op, llvm::StringRef name,
                           llvm::ArrayRef<std::string> arguments);
  /// A scalar as the argument of a kernel, and as a number that the code can branch on. Either may
  /// print statements first.
  virtual std::string pass(mlir::Value value) { return scalar(value).text; }
  virtual std::string fetch(mlir::Value value) { return scalar(value).text; }
  /// Declares a variable that holds a scalar like `value`, and returns what reads and writes it.
  virtual Expression declare(mlir::Value value, const std::string &name,
                             const Expression &initializer, bool isConstant);
  /// Prints `assignment`, which writes to a scalar or to an element of a memref.
  virtual void assign(mlir::Value /*target*/, const std::string &assignment) {
    out.line(assignment + ";");
  }

  /// Runs the printer of an op.
  void print(mlir::Operation *op);
  const PrinterTable &getTable() const { return table; }

  /// Declares a variable that keeps its memory from one call to the next.
  void declareKept(const std::string &type, const std::string &name, llvm::StringRef bounds = "");

  /// Prints a call as a statement.
  void printCall(llvm::StringRef callee, llvm::ArrayRef<std::string> arguments);

  /// Prints an expression of type `texc::Status` as a statement that passes a failure on.
  void printFallible(const std::string &status);
  /// The type of a variable for a scalar or for a memref's elements.
  std::string typeOf(mlir::Type type) const;

  /// Has the source include `header`, such as `<cmath>`.
  void include(llvm::StringRef header) { includes.insert(header.str()); }
  const std::set<std::string> &getIncludes() const { return includes; }

  /// Says that a memref is the view `name` or, if `reversed`, its transpose.
  void bindArray(mlir::Value array, std::string name, llvm::ArrayRef<Expression> shape,
                 bool reversed = false);
  void bindArray(mlir::Value array, Array description) { arrays[array] = std::move(description); }
  void bindScalar(mlir::Value value, Expression expression);
  /// Binds the result of `op` to `expression`, or to a variable for it where that reads better.
  void bindResult(mlir::Operation *op, const Expression &expression);
  /// The same for an expression that reads memory, which may change before the result is used.
  void bindRead(mlir::Operation *op, llvm::StringRef hint, const Expression &expression);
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
  /// An `index` value, or a fixed number.
  Expression number(mlir::OpFoldResult number) const;
  const Array &getArray(mlir::Value array) const { return arrays.at(array); }
  /// The `texc::View` of a memref, with its dimensions reversed if `transposed`.
  std::string view(mlir::Value array, bool transposed = false) const;
  /// The variable behind a memref. `variable[offset]` and `variable.data()` suit either layout.
  std::string variable(mlir::Value array) const;
  Expression extent(mlir::Value array, unsigned dimension) const;
  Expression stride(mlir::Value array, unsigned dimension) const;
  Expression size(mlir::Value array) const;
  /// A pointer to the first element.
  std::string address(mlir::Value array) const;
  /// `i + 30 * j` and `A[i + 30 * j]`, given one subscript for each dimension.
  Expression offset(mlir::Value array, llvm::ArrayRef<Expression> subscripts) const;
  Expression element(mlir::Value array, mlir::ValueRange subscripts) const;

  /// Opens `for (texc::Index counter = begin; counter < end; counter += step)`.
  void openLoop(llvm::StringRef counter, const Expression &begin, const Expression &end,
                int64_t step = 1);

protected:
  /// The scalar output that can be the variable of `value`, if there is one.
  virtual mlir::Value findOwnOutput(mlir::Value value) const;

private:
  void define(mlir::Value value, llvm::StringRef hint, const Expression &initializer,
              bool isConstant);

  const PrinterTable &table;
  std::string workspace;
  std::set<std::string> includes;
  llvm::DenseMap<mlir::Value, Array> arrays;
  llvm::DenseMap<mlir::Value, Expression> scalars;
};

/// `float`, `double`, `bool`, `std::int32_t` or `texc::Index`, for a scalar or for a memref's
/// elements.
std::string elementType(mlir::Type type);

/// `texc::Sparse<double, 2>`
std::string sparseType(llvm::StringRef element, size_t rank, bool wide, bool onDevice = false);

/// A name for one of a kernel's results, from its step.
std::string resultName(mlir::Operation *op, unsigned position);

/// Declares the variable for a kernel's sparse result and returns it. The variable does not know
/// its extents until the kernel has run, so the dynamic ones are taken from `sizes`.
std::string defineSparseResult(Printer &printer, mlir::Operation *op, mlir::ValueRange sizes);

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

  /// Has `print` take the ops that it returns true for, and the printer so far the others.
  void intercept(llvm::StringRef opName, std::function<bool(Printer &, mlir::Operation *)> print) {
    Print &entry = printers[opName];
    entry = [print = std::move(print), usual = std::move(entry)](Printer &printer,
                                                                 mlir::Operation *op) {
      if (!print(printer, op))
        usual(printer, op);
    };
  }

  /// Empty if the op has no printer.
  Print lookup(mlir::Operation *op) const;

private:
  llvm::StringMap<Print> printers;
};

/// `"ijk"` or `"occ,virt"`.
std::string quoteIndices(llvm::ArrayRef<std::string> names);

/// alpha, the inputs, beta and the output of a kernel in index notation, as `texc::gett` takes
/// them.
template <class Op>
llvm::SmallVector<std::string> spellIndexedArguments(Printer &printer, Op op);

void addContractionPrinters(PrinterTable &table);
void addGroupPrinters(PrinterTable &table);
void addNestPrinters(PrinterTable &table);
void addPartPrinters(PrinterTable &table);
void addScalarPrinters(PrinterTable &table);
void addSparseNestPrinters(PrinterTable &table);
void addSparsePrinters(PrinterTable &table);
/// Prints the files of a planned function, or reports the op that `printer` has no way to print.
std::optional<Program> printProgram(Printer &printer, mlir::Operation *function,
                                    llvm::StringRef headerName);
/// Prints the statements that follow the entry checks.
void printBody(Printer &printer, mlir::Block &body);
/// The printer of every op with a `kernel::CallInterface`.
void printCall(Printer &printer, mlir::Operation *op);

} // namespace texc::cpp
