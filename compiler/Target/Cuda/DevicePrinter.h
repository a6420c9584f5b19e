// Prints a function that runs on the host, and queues its work on a GPU.
#pragma once

#include "compiler/Target/Cpp/Printer.h"

namespace texc::cuda {

/// A scalar that only the device knows stays there: its variable is a place, and kernels read it
/// as `name[0]`. So the host waits only for a guard, an `until` or a `show`.
class DevicePrinter : public cpp::Printer {
public:
  DevicePrinter(mlir::Operation *function, const cpp::PrinterTable &table);

  bool isForDevice() const override { return true; }
  void openBody(mlir::Block &body) override;
  void closeBody(mlir::Block &body) override;
  void closeStatement(mlir::Operation *op) override;
  void printParallelLoop(algebra::RepeatOp loop, llvm::function_ref<void()> printBody) override;
  std::string spellSlice() const override {
    return batch ? owner + ".slice" : Printer::spellSlice();
  }
  std::string spellWorkspace(uint64_t block, mlir::Type element,
                             llvm::ArrayRef<std::string> shape) const override;
  void printKernel(mlir::Operation *op, llvm::StringRef name,
                   llvm::ArrayRef<std::string> arguments) override;
  std::string pass(mlir::Value value) override;
  std::string fetch(mlir::Value value) override;
  cpp::Expression declare(mlir::Value value, const std::string &name,
                          const cpp::Expression &initializer, bool isConstant) override;
  void assign(mlir::Value target, const std::string &assignment) override;

  const std::string &getQueue() const { return queue; }
  /// Calls `texc::cuda::name` on the queue.
  void enqueue(llvm::StringRef name, llvm::SmallVector<std::string> arguments);
  /// A lambda for the device. `parameters` binds and returns them, and `body` prints the rest.
  std::string spellKernel(llvm::function_ref<llvm::SmallVector<std::string>()> parameters,
                          llvm::function_ref<void()> body, llvm::StringRef returned = "");
  /// Gives the scalar that `op` returns its place on the device, and returns the pointer.
  std::string reserveResult(mlir::Operation *op);
  /// Declares the sparse result of `op`, which the `Intermediate`'s function `maker` gives.
  std::string declareSparse(mlir::Operation *op, llvm::StringRef maker,
                            llvm::SmallVector<std::string> arguments,
                            llvm::ArrayRef<cpp::Expression> shape);

protected:
  mlir::Value findOwnOutput(mlir::Value value) const override;

private:
  void reserve(mlir::Type type, const std::string &name);

  const llvm::DenseSet<mlir::Value> deviceScalars;
  /// The variable of the `texc::cuda::Queue`.
  std::string queue;
  /// The one that gives arrays and scalars: that, or a `texc::cuda::Batch`.
  std::string owner;
  int reservedScalars = 0;
  int sparseValues = 0;
  bool isInKernel = false;
  /// The last statement of each guard's attempt that can fail.
  llvm::DenseSet<mlir::Operation *> lastTests;
};

/// Adds a printer that takes a `DevicePrinter`, in place of any that the op has.
template <class Op>
void addPrinter(cpp::PrinterTable &table, void (*print)(DevicePrinter &, Op)) {
  table.add(Op::getOperationName(), [print](cpp::Printer &printer, mlir::Operation *op) {
    print(static_cast<DevicePrinter &>(printer), mlir::cast<Op>(op));
  });
}

void addKernelPrinters(cpp::PrinterTable &table);
void addSparseKernelPrinters(cpp::PrinterTable &table);

/// `{a, b}`
std::string spellList(llvm::ArrayRef<std::string> items);

} // namespace texc::cuda
